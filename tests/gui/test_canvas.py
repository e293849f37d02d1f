from qtpy.QtCore import QPoint, QPointF, Qt
from qtpy.QtGui import QNativeGestureEvent, QPointingDevice
from qtpy.QtWidgets import QAbstractButton, QApplication, QDialog, QTextBrowser, QWidget

from binstudio.gui.widgets.theme import colour
from binstudio.nodes.flow_file import to_record


def snapshot(user):
    assert set(user.scene.nodes) == set(user.flow.nodes) and set(user.scene.wires) == set(
        user.flow.wires
    )
    return to_record(user.flow, user.flow.nodes, None)


def test_fitting_ports_light_up_and_a_wrong_wire_gets_its_reason(opened):
    def check_lights():
        lit = {
            node.name: item.inputs[0].fits
            for node, item in opened.scene.nodes.items()
            if item.inputs
        }
        assert lit == {"bins": False, "export": False, "Save Transform": True}

    opened.drop_node("Save Transform", 150, 600)
    opened.wire(opened.bins, opened.export, output=1, midway=check_lights)
    assert "gives a transformation" in opened.canvas.toast.text() and len(opened.flow.wires) == 2


def test_every_edit_undoes_and_redoes_in_one_step(opened):
    user = opened

    def delete_wire():
        user.click(
            user.canvas.viewport(), (user.at(user.data, output=0) + user.at(user.bins, input=0)) / 2
        )
        user.keys("Del")

    def comment():
        user.will_answer("OK", "<b>why</b>")
        user.double_click(user.canvas.viewport(), user.at(user.bins))

    def type_into(widget):
        user.type("New name", widget)
        user.keys("Return")

    user.page.form.go_to("categorical")
    user.settle()
    edits = [
        lambda: user.fill("n_bins", 25),
        lambda: user.choose("mode", "Equal Width"),
        lambda: user.click(user.field("categorical"), QPoint(8, 8)),
        lambda: type_into(user.page.name),
        lambda: type_into(user.window.title_bar.title),
        lambda: user.drag(user.at(user.bins), user.at(user.bins) + QPoint(-60, 10)),
        lambda: user.keys("Shift+Left", on=user.canvas),
        comment,
        lambda: user.wire(user.data, user.export),
        delete_wire,
        lambda: user.drop_node("Split Data", 150, 600),
        lambda: user.keys("Ctrl+D"),
        lambda: user.keys("Ctrl+L"),
        lambda: user.keys("Ctrl+A", "Del"),
    ]
    states = [snapshot(user)]
    for edit in edits:
        edit()
        assert snapshot(user) != states[-1]
        states.append(snapshot(user))
    for keys, expected in (("Ctrl+Z", states[-2::-1]), ("Ctrl+Shift+Z", states[1:])):
        for state in expected:
            user.keys(keys, on=user.canvas)
            assert snapshot(user) == state


def test_a_wire_dropped_on_empty_canvas_offers_only_nodes_that_fit(opened):
    opened.drag(opened.at(opened.bins, output=1), QPoint(200, 600))
    offered = {entry.title for entry in QApplication.activePopupWidget().entries}
    assert offered == {"Apply Transformation", "Save Transform", "Bin Report", "Build Scorecard"}
    opened.type("rep")
    opened.keys("Return")
    assert opened.flow.sources(opened.flow.find("Bin Report")) == [opened.bins, opened.data]


def test_typing_adds_a_connected_node_by_another_word(opened):
    opened.select(opened.data)
    opened.keys("D")
    opened.type("ecile")
    opened.keys("Return")
    assert opened.flow.sources(opened.flow.find("Group Data into Bins")) == [opened.data]
    opened.type("bin", opened.window.node_palette.search_box)
    opened.keys("Return")
    assert opened.flow.nodes[-1].name == "Group Data into Bins 2"


def test_a_node_dropped_on_a_wire_goes_in_between(opened):
    def middle(source, target):
        return (opened.at(source, output=0) + opened.at(target, input=0)) / 2

    point = middle(opened.bins, opened.export)
    first = opened.drop_node("Normalize Data", point.x(), point.y())
    second = opened.drop_node("Split Data", 150, 600)
    opened.drag(opened.at(second), middle(opened.data, opened.bins))
    assert opened.flow.with_upstream([opened.export]) == [
        opened.data,
        second,
        opened.bins,
        first,
        opened.export,
    ]


def test_wires_follow_a_node_as_it_is_dragged_put_back_and_given_a_comment(opened):
    def check_wires():
        for (out, _), item in opened.scene.wires.items():
            assert item.contains(opened.scene.ports[out].scenePos() + QPointF(0, 1))

    opened.drag(start := opened.at(opened.bins), start + QPoint(150, 10), midway=check_wires)
    opened.keys("Ctrl+Z")
    check_wires()
    opened.window.document.set(opened.bins, "comment", "One\nTwo\nThree")
    check_wires()


def test_rubber_band_cut_and_paste_into_another_flow(opened):
    opened.drag(QPoint(5, 5), opened.at(opened.data) + QPoint(20, 100))
    assert opened.scene.selected_nodes() == [opened.data, opened.bins]
    opened.keys("Ctrl+X")
    opened.will_answer("Don't Save")
    opened.keys("Ctrl+N", "Ctrl+V", "F5")
    assert [node.name for node in opened.flow.nodes] == ["data", "bins"]
    assert [item.caption for item in opened.scene.wires.values()] == ["100 × 4"]


def test_cells_pasted_on_the_canvas_become_a_dataset(user):
    QApplication.clipboard().setText("a\tb\n1\t2\n")
    user.keys("Ctrl+V")
    assert "1 row, 2 columns" in user.texts(user.window.preview)


def test_pan_zoom_fit_and_minimap(opened):
    start = opened.at(opened.bins)
    opened.drag(QPoint(20, 20), QPoint(70, 50), button=Qt.MouseButton.MiddleButton)
    assert opened.at(opened.bins) == start + QPoint(50, 30)
    opened.press("Zoom in")
    assert opened.canvas.transform().m11() == 1.2
    zoomed = opened.at(opened.bins)
    opened.click(opened.canvas.minimap, QPoint(10, 10))
    assert opened.at(opened.bins).x() > zoomed.x()
    opened.press("Fit to window")
    assert (opened.at(opened.bins) - start).manhattanLength() < 3


def test_nodes_are_selected_and_wired_by_keyboard_and_menu(opened):
    opened.keys("Right", "Down")
    assert opened.scene.selected_nodes() == [opened.export]
    opened.menu("Node", "Wire Dataset From", "data: Dataset")
    assert opened.flow.sources(opened.export) == [opened.data]
    opened.keys("F6", on=opened.canvas)
    assert opened.page.name.hasFocus()


def test_help_and_log(opened):
    for item, expected in (("Help", "Entropy MDL"), ("View Log", "Not run yet")):
        opened.right_click(opened.at(opened.bins))
        opened.pick(item)
        (page,) = [each for each in opened.window.findChildren(QTextBrowser) if each.isVisible()]
        assert expected in page.toPlainText()
        page.window().close()


def test_the_theme_switches(user):
    user.menu("View", "Theme", "Dark")
    assert user.canvas.grab().toImage().pixelColor(5, 5) == colour("canvas")
    assert colour("canvas").lightness() < 60
    user.menu("View", "Theme", "Light")


def test_every_control_has_a_name_and_the_window_fits_a_small_screen(opened):
    opened.press("Launch column selector")
    for widget in opened.window.findChildren(QWidget):
        if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            text = widget.text() if isinstance(widget, QAbstractButton) else ""
            assert text or widget.accessibleName() or widget.parent().accessibleName(), widget
    opened.window.findChild(QDialog).close()
    least = opened.window.minimumSizeHint()
    assert least.width() <= 1366 and least.height() <= 680


def test_a_file_can_be_dropped_on_the_welcome_itself(user, people):
    middle = user.window.welcome.geometry().center()
    assert user.drop_file(people, middle.x(), middle.y()).name == "people.csv"
    assert user.window.welcome.isHidden()


def test_an_export_added_from_a_wire_gets_an_unused_name_beside_the_data(opened, people):
    people.with_name("people-binned.csv").write_text("mine")
    opened.keys("E")
    opened.type("xport")
    opened.keys("Return")
    assert opened.field("path").text() == "people-binned-2.csv"


def test_the_wheel_pans_and_zooms_and_a_pinch_zooms(opened):
    viewport, start = opened.canvas.viewport(), opened.at(opened.bins)
    opened.turn_wheel(viewport, 1)
    opened.turn_wheel(viewport, 1, Qt.KeyboardModifier.ShiftModifier)
    assert opened.at(opened.bins) == start + QPoint(60, 60)
    opened.turn_wheel(viewport, 1, Qt.KeyboardModifier.ControlModifier)
    assert opened.canvas.transform().m11() == 1.2
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    point = QPointF(20, 50)
    QApplication.sendEvent(
        viewport, QNativeGestureEvent(kind, device, 2, point, point, point, -0.5, QPointF())
    )
    assert opened.canvas.transform().m11() == 0.6


def test_a_search_can_be_cleared_with_its_button(user):
    box = user.window.node_palette.search_box
    wipe = box.findChild(QAbstractButton)
    assert not wipe.isVisible()
    box.setText("bins")
    assert wipe.isVisible()
    wipe.click()
    assert box.text() == "" and not wipe.isVisible()
