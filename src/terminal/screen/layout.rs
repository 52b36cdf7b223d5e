//! The arrangement that play and the viewer share: a heading, the board, a panel, and the keys.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::board::{self, Drawn};
use super::buttons::{Bar, Button};
use super::device::Theme;
use crate::base::grid::Coord;
use crate::session::{Games, Which};
use crate::view::text::ending_tone;
use crate::view::{Scene, Tone, narrate, printable};

const PANEL_WIDTH: u16 = 24;
const MESSAGE_LINES: u16 = 3;
const BUTTON_LINES: u16 = 2;

pub type Text = Vec<(Tone, String)>;

pub struct Content<'a, Deed> {
    pub title: &'a str,
    pub games: &'a Games,
    pub which: Which,
    pub scene: &'a Scene,
    pub cursor: Option<Coord>,
    pub panel: Text,
    pub message: &'a Text,
    pub buttons: &'a [Button<Deed>],
}

/// Returns where the cells and the buttons are, for clicks.
pub fn draw<Deed: Copy>(frame: &mut Frame, content: Content<Deed>, theme: Theme) -> (Drawn, Bar<Deed>) {
    let (width, board_height) = board::wanted_size(content.scene);
    let area = frame.area().inner(Margin::new(1, 0));
    let height = board_height.max(15).min(area.height.saturating_sub(1 + MESSAGE_LINES + BUTTON_LINES));
    let [heading, middle, message] = [1, height, MESSAGE_LINES].map(Constraint::Length);
    let [heading, middle, message, buttons] =
        Layout::vertical([heading, middle, message, Constraint::Fill(1)]).areas(area);
    let width = width.min(area.width.saturating_sub(PANEL_WIDTH).max(area.width.min(36)));
    let [mut board, panel] =
        Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).spacing(2).areas(middle);
    board.height = board.height.min(board_height);

    let (status, ending) = narrate::status(content.games, content.which);
    let title = Span::styled(format!("{}  ", printable(content.title)), theme.style(Tone::Accent));
    frame.render_widget(Line::from(vec![title, Span::styled(status, theme.style(Tone::Strong))]), heading);
    let ending = ending.into_iter().flat_map(|ending| {
        [(ending_tone(content.games, content.which), ending), (Tone::Plain, String::new())]
    });
    frame.render_widget(paragraph(&ending.chain(content.panel).collect(), theme), panel);
    frame.render_widget(paragraph(content.message, theme), message);
    (
        board::draw(frame, board, content.scene, content.cursor, theme),
        Bar::draw(frame, buttons, content.buttons, theme),
    )
}

fn paragraph(text: &Text, theme: Theme) -> Paragraph<'static> {
    let line =
        |(tone, text): &(Tone, String)| Line::styled(printable(text).replace('\t', " "), theme.style(*tone));
    Paragraph::new(text.iter().map(line).collect::<Vec<_>>()).wrap(Wrap { trim: false })
}
