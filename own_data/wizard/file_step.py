"""The first question: which data."""

from pathlib import Path

from coursekit.i18n import _
from own_data.reading.problem import shown
from own_data.wizard.files import Memory, browse, room_files, typed_path
from own_data.wizard.steps import Next, Option, Read, WizardStep

_LONGEST_NAME = 70


class FileStep(WizardStep):
    """In a room there is no path to type and no folder to enter."""

    def __init__(self, folder: Path, memory: Memory | None, *, is_room: bool) -> None:
        super().__init__()
        self.folder, self.memory, self.can_type = folder, memory, not is_room
        self._files: list[Option] | None = None

    def prompt(self) -> str:
        if not self.can_type:
            return _("Which data? These are the files that your instructor has shared.")
        prompt = _("Which data? Choose a CSV or Excel file, or type its path. You are in {folder}")
        return prompt.format(folder=shown(str(self.folder), 300))

    def box_label(self) -> str:
        return _("Path")

    def every_option(self) -> list[Option]:
        options = [Option(_("Breast cancer data"), _("comes with the course"), Read(None))]
        if self.memory:
            path, request = self.memory
            remark = _("as last time, with label “{label}”").format(label=shown(request.label))
            options.insert(0, Option(shown(path.name), remark, Read(path, request)))
        return options

    def options(self) -> list[Option]:
        if self._files is None:
            self._files = self._list_files()
        return self._files if self.typed else self.every_option() + self._files

    def type(self, text: str) -> None:
        super().type(text)
        self._files = None

    def choose(self, option: Option) -> Next:
        if option.leads_to is None:
            self.folder = Path(option.key)
            self.type("")
            self.position = min(len(self.every_option()), len(self.options()) - 1)
        return option.leads_to

    def _list_files(self) -> list[Option]:
        if not self.can_type:
            return [
                Option(shown(path.name, _LONGEST_NAME), "", Read(path))
                for path in room_files(self.folder)
            ]
        options = [
            Option(
                shown(path.name, _LONGEST_NAME) + ("/" if is_folder else ""),
                "",
                None if is_folder else Read(path),
                str(path),
            )
            for path, is_folder in browse(self.folder, self.typed)
        ]
        if not self.typed:
            return [*options, Option("../", "", None, str(self.folder.parent))]
        path = typed_path(self.folder, self.typed)  # Reading it will say what is wrong.
        return options or [Option(shown(self.typed, _LONGEST_NAME), "", Read(path))]
