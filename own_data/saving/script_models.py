"""The parts of the saved script that fit models."""

from collections.abc import Iterator

from coursekit.i18n import _
from own_data.analysis.effects import Effects
from own_data.analysis.results import Fit, Study
from own_data.saving.writing import comment, listing

_LOGISTIC = 'LogisticRegression(solver="newton-cg", tol=1e-10, max_iter=500)'


def predicting(study: Study, fit: Fit) -> str:
    design, columns = fit.design, []
    code = f"""\
def predict(train, y_train, test):
{comment(_("All that a model knows, it learns from the training rows."), "    ")}
    found, parts = {{}}, []
"""
    if design.numbers:
        has_gaps = any(feature.gap_count for feature in design.numbers)
        fill = 'SimpleImputer(strategy="median"), ' if has_gaps else ""
        columns.append("(numbers, NUMBERS)")
        code += f"""\
    numbers = make_pipeline({fill}StandardScaler())
    parts.append((NUMBERS, numbers, GaussianNB()))
"""
    if design.categorical:
        has_gaps = any(feature.gap_count for feature in design.categorical)
        fill = 'SimpleImputer(strategy="most_frequent"), ' if has_gaps else ""
        columns.append("(categories, list(CATEGORIES))")
        code += f"""\
    encoder = OneHotEncoder(categories=list(CATEGORIES.values()), drop="first")
    categories = make_pipeline({fill}encoder)
    for name in CATEGORIES:
        flags = OneHotEncoder(handle_unknown="ignore")
        parts.append(([name], make_pipeline({fill}flags), MultinomialNB()))
"""
    if design.texts:
        code += """\
    for name in TEXTS:
        parts.append((name, CountVectorizer(), MultinomialNB()))
"""
    if columns:
        code += f"""
    columns = make_column_transformer({", ".join(columns)})
    model = make_pipeline(columns, {_LOGISTIC})
    found["logistic"] = model.fit(train, y_train).predict_proba(test)
"""
    positive = "{name: p[:, 1] for name, p in found.items()}"
    return f"""{code}
{comment(_("Naive Bayes adds up each part's evidence, and counts the prior once."), "    ")}
    shares = np.bincount(y_train) / len(y_train)
    scores = np.log(shares)
    for used, prepare, model in parts:
        model.fit(prepare.fit_transform(train[used]), y_train)
        joint = model.predict_joint_log_proba(prepare.transform(test[used]))
        scores = scores + joint - np.log(shares)
    found["naive_bayes"] = softmax(scores, axis=1)
    found["baseline"] = np.tile(shares, (len(test), 1))
    return {positive if study.target.has_positive else "found"}
"""


def odds_ratios(effects: Effects, classes: int) -> Iterator[str]:
    reference = effects.reference_class
    if classes > 2:
        beta = f"np.delete(beta - beta[{reference}], {reference}, axis=0)"
    else:
        beta = "-beta" if reference else "beta"
    yield f"""\
{comment(_("Odds ratios, from every row with no gap. They are fitted in standard units."))}
rows = table[NUMBERS + list(CATEGORIES)].dropna()
for name, levels in CATEGORIES.items():
    rows[name] = pd.Categorical(rows[name], levels).remove_unused_categories()
X = pd.get_dummies(rows.loc[:, rows.nunique() > 1], drop_first=True, dtype=float)
centre = np.where(X.columns.isin(NUMBERS), X.mean(), 0)
scale = np.where(X.columns.isin(NUMBERS), X.std(ddof=0), 1)
Z = (X.to_numpy() - centre) / scale
to_units = np.diag(np.append(1, 1 / scale))
to_units[0, 1:] = -centre / scale
model = {_LOGISTIC}


def log_odds(weight):
    model.fit(Z, y[rows.index], sample_weight=np.full(len(Z), weight))
    beta = np.column_stack([model.intercept_, model.coef_])
    beta = {beta} @ to_units.T
    terms = [np.delete(CLASSES, {reference}), ["intercept", *X.columns]]
    return pd.Series(beta.ravel(), pd.MultiIndex.from_product(terms))
"""
    unknown = [str(n) for n, effect in enumerate(effects.each) if effect.standard_error is None]
    stands_in = comment(_("Where the rows give no best value, the penalised fit stands in."))
    if len(unknown) == len(effects.each):
        yield f'{stands_in}\nodds = np.exp(log_odds(weight=1)).to_frame("ratio")'
    else:
        yield _with_intervals(reference, classes)
        if unknown:
            yield f"""\
{stands_in}
{listing("unknown", unknown)}
odds.iloc[unknown] = np.nan
odds.iloc[unknown, 0] = np.exp(log_odds(weight=1)).iloc[unknown]"""
    yield 'print(odds.to_string(float_format="{:.7g}".format))'


def _with_intervals(reference: int, classes: int) -> str:
    curvature = "p = model.predict_proba(Z)[:, 1]\nH, U = D.T * (p * (1 - p)) @ D, to_units"
    if classes > 2:
        curvature = f"""\
P = list(enumerate(np.delete(model.predict_proba(Z).T, {reference}, axis=0)))
H = np.block([[D.T * (p * ((j == k) - q)) @ D for k, q in P] for j, p in P])
U = np.kron(np.eye(len(P)), to_units)"""
    return f"""\
{comment(_("Beside rows of so great a weight, the penalty counts for nothing."))}
beta = log_odds(weight=1e12)
{comment(_("Standard errors, from the curvature of the log loss."))}
D = np.insert(Z, 0, 1, axis=1)
{curvature}
error = np.sqrt(np.abs(np.diag(U @ np.linalg.pinv(H, hermitian=True) @ U.T)))
margin = norm.ppf(0.975) * error
ends = pd.DataFrame({{"ratio": beta, "low": beta - margin, "high": beta + margin}})
odds = np.exp(ends.clip(upper=700)).assign(p=2 * norm.sf(np.abs(beta) / error))"""
