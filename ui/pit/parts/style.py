"""The pit screen's colours and style sheet."""

from ui.pit.ranking import Rank
from ui.widgets import theme

RANK_COLOURS = {
    Rank.INTEGRITY: theme.RED,
    Rank.CALL: theme.GOLD,
    Rank.STOPPED: theme.RED,
    Rank.CHIPS: theme.AMBER,
    Rank.CASH: theme.AMBER,
    Rank.FAULT: theme.AMBER,
    Rank.REVIEW: theme.BLUE,
    Rank.NOTICE: theme.MUTED,
}

_NIGHT, _PANEL, _KEY, _EDGE = (each.name() for each in (theme.NIGHT, theme.PANEL, theme.KEY, theme.EDGE))
_GOLD, _TEXT, _MUTED, _INK = (each.name() for each in (theme.GOLD, theme.TEXT, theme.MUTED, theme.INK))

STYLE_SHEET = f"""
#pit {{ background: {_NIGHT}; }}
#card, #call {{ background: {_PANEL}; border: 1px solid {_KEY}; border-radius: 10px; }}
#call {{ border: 2px solid {_GOLD}; }}
#bar {{ background: {_PANEL}; border-bottom: 1px solid {_KEY}; }}
#outage {{ background: {theme.RED.name()}; color: {_INK}; padding: 8px 16px; }}
#grave {{ background: {theme.RED.name()}; }}
QProgressBar {{ background: {_KEY}; border: none; border-radius: 2px; max-height: 4px; }}
QProgressBar::chunk {{ background: {_GOLD}; border-radius: 2px; }}
QScrollArea, #rows {{ background: transparent; border: none; }}
QPushButton#tab {{
    background: none; color: {_MUTED}; border: none; border-radius: 0; padding: 16px 11px 13px;
    border-bottom: 3px solid transparent;
}}
QPushButton#tab:hover, QPushButton#tab:focus {{ color: {_TEXT}; }}
QPushButton#tab:checked {{ color: {_GOLD}; border-bottom-color: {_GOLD}; }}
QPushButton#main:enabled {{ background: {_GOLD}; color: {_INK}; border-color: {_GOLD}; }}
QComboBox {{ padding-right: 20px; }}
QComboBox::drop-down {{ border: none; }}
QListView, QTableView, QTextBrowser {{ background: transparent; border: none; outline: none; }}
QCheckBox::indicator {{ width: 14px; height: 14px; border: 2px solid {_EDGE}; border-radius: 4px; }}
QCheckBox::indicator:checked {{ background: {_GOLD}; border-color: {_GOLD}; }}
QComboBox QListView {{ background: {_KEY}; }}
QTableView::item {{ border-bottom: 1px solid {_KEY}; padding: 3px 6px; }}
QTableView::item:selected {{ background: {_KEY}; color: {_GOLD}; }}
QHeaderView {{ background: transparent; }}
QHeaderView::section {{
    background: transparent; color: {_MUTED}; border: none; border-bottom: 1px solid {_EDGE};
    padding: 6px 9px; font-size: 13px; font-weight: 600;
}}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 10px; }}
QScrollBar:horizontal {{ height: 10px; }}
QScrollBar::handle {{ background: {_EDGE}; border-radius: 3px; margin: 2px; min-height: 30px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
"""
