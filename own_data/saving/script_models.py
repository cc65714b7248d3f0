"""The parts of the saved script that fit models."""

from collections.abc import Iterator

from coursekit.i18n import _
from own_data.analysis.effects import Effects
from own_data.analysis.fitting import TELLING_WORDS
from own_data.analysis.results import Fit, Study
from own_data.columns.typed import TypedColumn
from own_data.saving.writing import comment, dictionary, function, listing

_LOGISTIC = 'LogisticRegression(solver="newton-cg", tol=1e-10, max_iter=500)'
_LONG_CALL = 60


def predicting(study: Study, fit: Fit) -> str:
    design, lines, columns, parts = fit.design, [], [], []
    if design.numbers:
        lines.append(f"numbers = {_filling(design.numbers, 'median', 'StandardScaler()')}")
        columns.append("(numbers, NUMBERS)")
        parts.append("[(NUMBERS, numbers, GaussianNB())]")
    if design.categorical:
        encoder = 'OneHotEncoder(categories=list(CATEGORIES.values()), drop="first")'
        flags = 'OneHotEncoder(handle_unknown="ignore")'
        lines.append(f"categories = {_filling(design.categorical, 'most_frequent', encoder)}")
        lines.append(f"flags = {_filling(design.categorical, 'most_frequent', flags)}")
        columns.append("(categories, list(CATEGORIES))")
        parts.append("[([name], flags, MultinomialNB()) for name in CATEGORIES]")
    if design.texts:
        parts.append("[(name, CountVectorizer(), MultinomialNB()) for name in TEXTS]")
    found = {"naive_bayes": "softmax(scores, axis=1)", "baseline": "np.tile(prior, (len(test), 1))"}
    if columns:
        found = {"logistic": "logistic.predict_proba(test)"} | found
        lines.append(f"columns = make_column_transformer({', '.join(columns)})")
        lines.append(f"regression = {_LOGISTIC}")
        lines.append("logistic = make_pipeline(columns, regression).fit(train, y[train.index])\n")
    if study.target.has_positive:
        found = {name: code + "[:, 1]" for name, code in found.items()}
    return function(
        "predict(train, test)",
        _("All that a model knows, it learns from the training rows."),
        *lines,
        comment(_("Naive Bayes adds up each part's evidence, and counts the prior once.")),
        "parts = " + "\nparts += ".join(parts),
        "prior = np.bincount(y[train.index]) / len(train)",
        "scores = np.log(prior)",
        "for used, prepare, model in parts:",
        "    bayes = make_pipeline(prepare, model).fit(train[used], y[train.index])",
        "    scores = scores + bayes.predict_log_proba(test[used]) - np.log(prior)",
        "return " + dictionary(found),
    )


def _filling(features: list[TypedColumn], strategy: str, step: str) -> str:
    if not any(feature.gap_count for feature in features):
        return step
    steps = [f'SimpleImputer(strategy="{strategy}")', step]
    if len("".join(steps)) < _LONG_CALL:
        return f"make_pipeline({', '.join(steps)})"
    return "make_pipeline(\n" + "".join(f"    {each},\n" for each in steps) + ")"


def telling_words() -> str:
    return f"""\
{comment(_("Telling words: so many times likelier in their class than in any other."))}
for name in TEXTS:
    words = CountVectorizer()
    model = MultinomialNB().fit(words.fit_transform(train[name]), y[train.index])
    logs = pd.DataFrame(model.feature_log_prob_, CLASSES, words.get_feature_names_out())
    for own in CLASSES:
        leads = (logs.loc[own] - logs.drop(own).max()).round(9)
        print(own, np.exp(leads[leads > 0].nlargest({TELLING_WORDS})).round(2).to_dict())"""


def odds_ratios(effects: Effects, classes: int) -> Iterator[str]:
    reference = effects.reference_class
    if classes > 2:
        beta = f"np.delete(beta - beta[{reference}], {reference}, axis=0)"
    else:
        beta = "-beta" if reference else "beta"
    coding = """\
for name, levels in CATEGORIES.items():
    rows[name] = pd.Categorical(rows[name], levels).remove_unused_categories()
"""
    yield f"""\
{comment(_("They come from every row with no gap."))}
rows = table[NUMBERS + list(CATEGORIES)].dropna()
{coding if effects.design.categorical else ""}\
X = pd.get_dummies(rows.loc[:, rows.nunique() > 1], drop_first=True, dtype=float)
{comment(_("The numbers are fitted in standard units. to_units turns their coefficients back."))}
is_number = X.columns.isin(NUMBERS)
centre, scale = np.where(is_number, X.mean(), 0), np.where(is_number, X.std(ddof=0), 1)
standard = (X.to_numpy() - centre) / scale
to_units = np.diag(np.append(1, 1 / scale))
to_units[0, 1:] = -centre / scale
model = {_LOGISTIC}"""
    yield function(
        "log_odds(weight)",
        _("Beside rows of a great weight, the penalty counts for nothing."),
        "model.fit(standard, y[rows.index], sample_weight=np.full(len(X), weight))",
        "beta = np.column_stack([model.intercept_, model.coef_]) @ to_units.T",
        f'terms = [np.delete(CLASSES, {reference}), ["intercept", *X.columns]]',
        f"return pd.Series({beta}.ravel(), pd.MultiIndex.from_product(terms))",
    )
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
    yield """\
deviations = np.resize(np.append(np.nan, np.where(is_number, scale, np.nan)), len(odds))
print(odds.assign(per_sd=odds["ratio"] ** deviations).to_string(float_format="{:.7g}".format))"""


def _with_intervals(reference: int, classes: int) -> str:
    curvature = "p = model.predict_proba(standard)[:, 1]\nH, U = D.T * (p * (1 - p)) @ D, to_units"
    if classes > 2:
        curvature = f"""\
P = list(enumerate(np.delete(model.predict_proba(standard).T, {reference}, axis=0)))
H = np.block([[D.T * (p * ((j == k) - q)) @ D for k, q in P] for j, p in P])
U = np.kron(np.eye(len(P)), to_units)"""
    return f"""\
beta = log_odds(weight=1e14)
{comment(_("Standard errors, from the curvature of the log loss."))}
D = np.insert(standard, 0, 1, axis=1)
{curvature}
error = np.sqrt(np.abs(np.diag(U @ np.linalg.pinv(H, hermitian=True) @ U.T)))
ends = pd.DataFrame({{"ratio": beta, "low": beta - Z * error, "high": beta + Z * error}})
odds = np.exp(ends.clip(upper=700)).assign(p=2 * norm.sf(np.abs(beta) / error))"""
