"""One column's bins: a picture of them beside their table. Gestures leave here as edits."""

from functools import partial

from qtpy.QtCore import QPoint, Qt, Signal
from qtpy.QtGui import QResizeEvent
from qtpy.QtWidgets import QMenu, QSplitter, QStackedWidget, QWidget

from binstudio.core.base.decimals import Number
from binstudio.core.base.errors import StudioError
from binstudio.core.binning.fitted.bins import Bin
from binstudio.core.binning.fitted.labels import BLANK_LABEL
from binstudio.core.binning.typed_edges import read_typed

from ..visualize.picture import save_picture
from ..visualize.table_model import Index
from ..visualize.table_view import TableView
from ..widgets.basic import Choice, action
from ..widgets.chart_view import ChartView
from . import category_list, histogram
from .bin_menus import add_bins
from .bin_table import EDGE, BinTable, column_widths
from .edits import Edits, keys_of
from .preview import Preview

_CATEGORIES, _CHART = "Categories", "Chart"
_MOST_FOR_THE_TABLE, _ROOM_FOR_TWO_TABLES = 0.58, 1000


class BinsView(QSplitter):
    edited = Signal(object)
    tried = Signal(object)
    """With a gesture that is still under way."""
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._preview: Preview | None = None
        self._category_view, self.is_enlarged = _CATEGORIES, False
        self.view_choice = Choice("Axis", 11)
        self.histogram, self.categories = histogram.Histogram(), category_list.CategoryList()
        self.chart, self.model, self.table = ChartView("Bins"), BinTable(self), TableView("Bins")
        self._pictures = QStackedWidget()
        for picture in (self.histogram, self.categories, self.chart):
            self._pictures.addWidget(picture)
        self.addWidget(self._pictures)
        self.addWidget(self.table)
        self.setChildrenCollapsible(False)
        self.setHandleWidth(1)
        self.setStretchFactor(0, 1)
        self._set_up_table()
        self.view_choice.activated.connect(self._show_view)
        self.histogram.dragged.connect(
            lambda old, new: self.tried.emit(lambda edits: edits.set_edges(old, new))
        )
        self.histogram.edited.connect(self._set_edges)
        self.histogram.typing_wanted.connect(self._start_typing)
        self.categories.moved.connect(
            lambda names, into: self.edited.emit(lambda edits: edits.move_categories(names, into))
        )

    def _set_up_table(self) -> None:
        table, model = self.table, self.model
        table.setModel(model)
        table.setEditTriggers(
            TableView.EditTrigger.DoubleClicked
            | TableView.EditTrigger.SelectedClicked
            | TableView.EditTrigger.AnyKeyPressed
            | TableView.EditTrigger.EditKeyPressed
        )
        table.setDragDropMode(TableView.DragDropMode.DropOnly)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.customContextMenuRequested.connect(self._show_menu)
        table.clicked.connect(self._offer_merge)
        model.edge_typed.connect(self._type_edge)
        model.name_typed.connect(
            lambda each, text: self.edited.emit(lambda edits: edits.name(each, text))
        )
        model.dropped_on.connect(self.categories.move_selected, Qt.ConnectionType.QueuedConnection)

    @property
    def picture(self) -> QWidget:
        return self._pictures.currentWidget() or self.histogram

    @property
    def hint(self) -> str:
        if self.picture is self.histogram:
            return histogram.HINT
        return category_list.HINT if self.picture is self.categories else ""

    def show_preview(self, preview: Preview | None) -> None:
        self._preview, plot = preview, self.histogram
        spread = preview.spread if preview and (preview.intervals or preview.error) else None
        is_new, plot.spread = spread is not plot.spread, spread
        plot.edges = preview.edges if preview else []
        if is_new or (plot.chosen or 0) >= len(plot.edges):
            plot.chosen = plot.hovered = None
        self.show_figures(preview)
        self.table.setVisible(bool(preview and preview.figures))
        if spread and is_new:
            self._offer_views(spread.views, spread.readable_view())
        elif not spread and preview and preview.figures:
            self.chart.show_figure(preview.figures.chart())
            if preview.categories:
                self.categories.show_categories(preview)
                self._offer_views([_CATEGORIES, _CHART], self._category_view)
            else:
                self._offer_views([_CHART], _CHART)
        elif not spread:
            self.view_choice.hide()
        self._size_columns()

    def show_figures(self, preview: Preview | None) -> None:
        """The edges stay where they are, which may be ahead of these in a drag."""
        self.histogram.figures = preview.figures if preview else None
        self.histogram.update()
        self.model.show_bins(preview)

    def set_enlarged(self, is_enlarged: bool) -> None:
        self.is_enlarged = is_enlarged
        self._size_columns()

    def save_picture(self) -> None:
        if self.picture is self.histogram:
            save_picture(self.histogram)
        else:
            self.chart.save_picture()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._size_columns()

    def _offer_views(self, views: list[str], current: str) -> None:
        self.view_choice.offer(views, views.index(current))
        self.view_choice.setVisible(len(views) > 1)
        self._show_view()

    def _show_view(self) -> None:
        view, plot = self.view_choice.currentText(), self.histogram
        if plot.spread:
            plot.axis = plot.spread.axis(view, plot.edges)
            plot.update()
        elif self.view_choice.count() > 1:
            self._category_view = view
        pictures = {_CATEGORIES: self.categories, _CHART: self.chart}
        self._pictures.setCurrentWidget(pictures.get(view, plot))

    def _set_edges(self, old: list[Number], edges: list[Number]) -> None:
        self.histogram.edges = edges
        self.edited.emit(lambda edits: edits.set_edges(old, edges) if edges != old else {})

    def _type_edge(self, at: int, text: str) -> None:
        old, spread = self.histogram.edges, self.histogram.spread
        assert spread
        try:
            typed = [read_typed(text)] if text.strip() else []
            edges = spread.scale.positions(typed, spread.sample.name, "edited_edges")
        except StudioError as error:
            self.refused.emit(error.message)
        else:
            self._set_edges(old, sorted({*old[:at], *edges, *old[at + 1 :]}))

    def _start_typing(self, part: int) -> None:
        if (figures := self.histogram.figures) and part in figures.place_of_part:
            self.table.setCurrentIndex(self.model.index(figures.place_of_part[part], EDGE))
            self.table.edit(self.table.currentIndex())

    def _offer_merge(self, index: Index) -> None:
        if self.model.offers_merge(index):
            menu = self._new_menu()
            self._add_hosts(menu, self.model.bins[index.row()])
            menu.popup(self.table.viewport().mapToGlobal(self.table.visualRect(index).bottomLeft()))

    def _show_menu(self, point: QPoint) -> None:
        menu, index = self._new_menu(), self.table.indexAt(point)
        if index.isValid() and self._preview and (fitted := self._preview.fitted):
            each = self.model.bins[index.row()]
            if each.part is None:
                self._add_hosts(menu.addMenu("Merge Into"), each)
            elif self._preview.intervals or self._preview.categories:
                self._offer_join(menu, index.row())
            for key in keys_of(each, fitted.scale)[each.part is None :]:
                text = "Take Out the Blanks" if key == BLANK_LABEL else f"Take Out Code {key}"
                action(menu, text, partial(self.edited.emit, partial(Edits.separate, key=key)))
            menu.addSeparator()
        menu.addActions(self.table.actions())
        menu.popup(self.table.viewport().mapToGlobal(point))

    def _offer_join(self, menu: QMenu, clicked: int) -> None:
        rows = {index.row() for index in self.table.selectionModel().selectedIndexes()}
        text = "Merge These Bins"
        if clicked not in rows or len(rows) == 1:
            rows, text = {clicked, clicked + 1}, "Merge with the Next Bin"
        bins = (each for row, each in enumerate(self.model.bins) if row in rows)
        parts = {each.part for each in bins if each.part is not None and each.number}
        if len(parts) > 1:
            action(menu, text, partial(self.edited.emit, partial(Edits.join, parts=parts)))

    def _add_hosts(self, menu: QMenu, guest: Bin) -> None:
        figures = self.histogram.figures
        assert figures
        # The blanks are offered even where there are none: a code may mean just that.
        hosts = [b for b in figures.binning.bins if b.is_shown(b.totals.rows) or b.kind == "blank"]
        add_bins(
            menu,
            [each for each in hosts if each is not guest],
            lambda host: self.edited.emit(lambda edits: edits.merge(guest, host)),
        )

    def _new_menu(self) -> QMenu:
        menu = QMenu(self.table)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def _stack(self) -> bool:
        """Enlarged, a histogram wants all the width, and a list of categories all the height."""
        has_list = bool(self._preview and self._preview.categories)
        stacked = self.is_enlarged and not (has_list and self.width() >= _ROOM_FOR_TWO_TABLES)
        way = Qt.Orientation.Vertical if stacked else Qt.Orientation.Horizontal
        if way != self.orientation():
            self.setOrientation(way)
            self.setStretchFactor(1, stacked)
            self.setSizes([1300, 1000])
        return stacked

    def _size_columns(self) -> None:
        """The table takes the width that it needs, and the picture gets the rest."""
        stacked = self._stack()
        if not (count := self.model.rowCount()):
            return
        frame = self.fontMetrics().horizontalAdvance(str(count)) + 32
        room = int(self.width() * (1 if stacked else _MOST_FOR_THE_TABLE)) - frame
        widths = column_widths(
            self.model, self.fontMetrics().horizontalAdvance, room, self.is_enlarged
        )
        for at, width in enumerate(widths):
            self.table.setColumnHidden(at, not width)
            self.table.setColumnWidth(at, width)
        if not stacked:
            needed = min(sum(widths), room) + frame
            self.setSizes([self.width() - 1 - needed, needed])
