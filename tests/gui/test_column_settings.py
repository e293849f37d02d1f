"""The pane's fields for all columns or for one, and those that only some columns need."""

from binstudio.gui.palette.items import search


def test_a_change_for_one_column_leaves_the_others_and_is_undone_in_one_click(opened):
    opened.press("Only age")
    assert "columns" not in opened.page.form.fields
    opened.fill("n_bins", "2")
    opened.page.form.go_to("new_name")
    opened.fill("new_name", "Age band")
    assert 'Set for "age" only.' in opened.texts(opened.page.form.fields["n_bins"])
    opened.keys("F5")
    result = opened.bins.outputs[0].val.payload
    assert (result["Age band"].nunique(), result["pay_quantized"].nunique()) == (2, 4)
    opened.press("All columns")
    assert opened.field("n_bins").text() == "4"
    assert 'Set apart for "age".' in opened.texts(opened.page.form.fields["n_bins"])
    opened.press("Only age")
    opened.press("Use the settings of all columns")
    assert opened.bins.values["per_column"] is None and opened.page.scope.all.isChecked()


def test_a_fault_in_one_columns_settings_is_at_its_field(opened):
    opened.press("Only age")
    opened.choose("mode", "Custom Edges")
    assert "empty" in opened.texts(opened.page.form.fields["edges"])
    opened.fill("edges", "18")
    assert opened.bins.values["mode"] == "quantiles"
    assert opened.window.runs.errors(opened.bins) == []


def test_date_settings_show_only_for_dates(opened, people):
    assert not {"as_of", "day_first", "min_category_rows"} & set(opened.page.form.fields)
    people.write_text("born,left\n2000-06-01,2020-01-01\n1980-06-01,2020-01-01\n")
    opened.window.document.edit(opened.bins, {"columns": ["born"], "n_bins": 2})
    opened.keys("F5")
    opened.choose("as_of", "The date in left")
    opened.choose("time_unit", "Years")
    opened.keys("F5")
    assert opened.bins.outputs[1].val.payload.edges == {"born": [29]}


def test_the_node_is_found_by_an_analysts_words():
    for word in ("age", "date", "recode", "group", "tier", "weight"):
        assert "Group Data into Bins" in [each.title for each in search(word)[:2]], word


def test_going_column_by_column_never_slips_back_to_all(opened):
    opened.press("Only age")
    opened.press("Next column")
    opened.choose("mode", "Equal Width")
    assert opened.bins.values["per_column"] == {"pay": {"mode": "equal_width"}}
    assert opened.bins.caption() == "Quantiles, Equal Width"
