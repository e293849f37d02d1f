import pytest

from binstudio.core.settings.parameters import Kind
from binstudio.nodes.experiment import Experiment
from binstudio.nodes.library import NODE_TYPES
from support import add

TYPED = [
    each.name
    for each in NODE_TYPES["import_data"].settings_type.declared()
    if each.about.kind in (Kind.WHOLE, Kind.NUMBERS, Kind.TEXT)
]


@pytest.mark.parametrize("name", TYPED)
def test_a_huge_number_in_a_read_option_is_never_unexpected(people, name, caplog):
    flow = Experiment()
    data = add(flow, "import_data", path=people, **{name: "9" * 30})
    flow.runner.run()
    assert flow.runner.outcome(data) and not caplog.records
