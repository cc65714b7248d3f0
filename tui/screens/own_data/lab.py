"""One of the course's labs, open on the learner's own data."""

from collections.abc import Callable

from textual.geometry import Size
from textual.strip import Strip

from coursekit.course.contents import Item
from coursekit.i18n import _
from own_data.analysis.results import Study
from own_data.labs.offers import Offer
from own_data.reading.problem import shown
from own_data.request import Costs
from tui.render import theme, typeset
from tui.screens.labs.base import BaseLabScreen
from tui.terminal.keys import Key


class OwnLabScreen(BaseLabScreen):
    def __init__(
        self, item: Item, study: Study, offer: Offer, on_costs: Callable[[Costs], None]
    ) -> None:
        super().__init__(item, offer.make)
        self._study, self._offer, self._on_costs = study, offer, on_costs

    def crumbs(self) -> list[str]:
        return [self._study.table.name, self._offer.name()]

    def keys(self) -> list[Key]:
        back = Key("escape", self.action_back, _("report"), _("Back to the report."))
        return [*self.control_keys(), self.reset_key(), back, self.app.shared_keys().help]

    def action_back(self) -> None:
        settings = self.state.settings
        if "cost_fp" in settings:
            self._on_costs(Costs(settings["cost_fp"], settings["cost_fn"]))
        self.app.close(self)

    def _draw_task(self, size: Size) -> list[Strip]:
        study = self._study
        if study.fit:
            facts = _("Test rows: {count}.").format(count=len(study.fit.test))
        else:
            facts = _("Rows: {count}.").format(count=len(study.target.y))
        if study.target.has_positive:
            facts += " " + _("Positive class (1): {name}").format(name=shown(study.target.names[1]))
        task = typeset.plain(self._offer.task(), size.width, theme.ACCENT)
        return task + typeset.plain(facts, size.width, theme.MUTED)
