from numpy.random import Generator

from coursekit.authoring.cases import Group
from exercises._shared.tables import table_groups


def groups(random: Generator) -> list[Group]:
    return table_groups(random, "row_shares", "S")
