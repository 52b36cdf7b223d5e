//! The arrangement that play and the viewer share: a heading, the board, a panel, and the keys.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::board::{self, BoardLayout, DrawnBoard};
use super::buttons::{DrawnButtons, KeyButton};
use super::device::Theme;
use crate::base::grid::Coord;
use crate::session::{GameKind, Games};
use crate::view::text::ending_tone;
use crate::view::{Scene, StyledText, Tone, narrate, printable};

const NARROWEST_PANEL: u16 = 28;
const WIDEST_PANEL: u16 = 56;
const GAP: u16 = 2;
/// How far one key scrolls.
pub const PAGE_LINES: usize = 8;

/// Everything that one frame shows. `A` is the type of the buttons' actions.
pub struct ScreenContent<'a, A> {
    pub title: &'a str,
    pub banner: Option<String>,
    /// The games whose status is shown above the paragraphs. `None` during an animation.
    pub games: Option<(&'a Games, GameKind)>,
    pub scene: &'a Scene,
    pub cursor: Option<Coord>,
    /// The text of the side panel, with the newest paragraph last.
    pub paragraphs: Vec<StyledText>,
    /// How many lines the paragraphs are scrolled up from their end, if they do not all fit.
    pub scrolled: usize,
    pub scroll_keys: &'a str,
    /// Buttons that are listed in the side panel rather than in the footer.
    pub menu: Vec<KeyButton<A>>,
    pub buttons: Vec<KeyButton<A>>,
}

/// Where things were drawn.
pub struct DrawnLayout<A> {
    pub cells: DrawnBoard,
    pub bar: DrawnButtons<A>,
    /// The two lines of the buttons.
    pub footer: Rect,
    /// How many lines of the paragraphs did not fit in the panel.
    pub overflow: usize,
}

pub fn draw<A: Copy>(frame: &mut Frame, content: ScreenContent<A>, theme: Theme) -> DrawnLayout<A> {
    let screen = frame.area();
    let beside_panel = screen
        .width
        .saturating_sub(NARROWEST_PANEL + GAP)
        .max(screen.width.min(33));
    let board_layout = BoardLayout::new(
        content.scene,
        content.cursor.unwrap_or(content.scene.focus),
        Size::new(beside_panel, screen.height.saturating_sub(3)),
    );
    let board = board_layout.size();
    let is_whole = board_layout.shows_all(content.scene);
    let used = screen.centered(
        Constraint::Max(board.width + GAP + WIDEST_PANEL),
        Constraint::Max(board.height.max(21) + 3),
    );
    let [heading, middle, footer] = Layout::vertical([
        Constraint::Length(1),
        Constraint::Fill(1),
        Constraint::Length(2),
    ])
    .areas(used);
    let [left, mut panel] =
        Layout::horizontal([Constraint::Length(board.width), Constraint::Fill(1)])
            .spacing(GAP)
            .areas(middle);

    panel.width = panel.width.saturating_sub(1);
    let (rows, cols) = content.scene.size();
    let banner = match content.banner {
        Some(banner) => banner,
        None if is_whole => String::new(),
        None => format!("part of {rows} x {cols}"),
    };
    let title = Span::styled(
        format!("{}  ", printable(content.title)),
        theme.style(Tone::Accent),
    );
    frame.render_widget(
        Line::from(vec![
            title,
            Span::styled(banner, theme.style(Tone::Caution)),
        ])
        .centered(),
        heading,
    );
    let corner = Position::new(
        left.x,
        left.y + left.height.saturating_sub(board.height) / 2,
    );
    let cells = board_layout.draw(
        frame.buffer_mut(),
        corner,
        content.scene,
        content.cursor,
        theme,
    );

    let mut bar = DrawnButtons::default();
    bar.add_rows(
        frame,
        Rect {
            x: screen.x,
            width: screen.width,
            ..footer
        },
        content.buttons,
        theme,
    );
    let status = match content.games {
        Some((games, kind)) => status(games, kind),
        None => StyledText::of_line(Tone::Plain, ""),
    };
    let status = lines(&status, panel.width, theme);
    take_top(&mut panel, 1);
    frame.render_widget(
        Paragraph::new(status.clone()),
        take_top(&mut panel, status.len() + 1),
    );
    let height = content.menu.len() + usize::from(!content.menu.is_empty());
    bar.add_column(frame, take_top(&mut panel, height), content.menu, theme);

    let paragraphs = content
        .paragraphs
        .iter()
        .map(|text| lines(text, panel.width, theme))
        .filter(|lines| !lines.is_empty());
    let text_lines = paragraphs.collect::<Vec<_>>().join(&Line::default());
    if content.scene.maze().is_none()
        && text_lines.len() + usize::from(board::legend_height(panel.width, &cells))
            <= usize::from(panel.height)
    {
        board::draw_legend(frame.buffer_mut(), panel, &cells, theme);
    }
    let mut overflow = text_lines.len().saturating_sub(panel.height.into());
    if overflow > 0 {
        overflow += 1;
        frame.render_widget(
            Line::styled(
                format!("{} show more", content.scroll_keys),
                theme.style(Tone::Faint),
            ),
            take_top(&mut panel, 1),
        );
    }
    let shown: Vec<Line> = text_lines
        .into_iter()
        .skip(overflow.saturating_sub(content.scrolled))
        .collect();
    frame.render_widget(Paragraph::new(shown), panel);
    DrawnLayout {
        cells,
        bar,
        footer,
        overflow,
    }
}

/// Splits lines off the top of `area`, and returns them.
fn take_top(area: &mut Rect, lines: usize) -> Rect {
    let top = Rect {
        height: area.height.min(lines as u16),
        ..*area
    };
    area.y = top.bottom();
    area.height -= top.height;
    top
}

fn status(games: &Games, kind: GameKind) -> StyledText {
    let (status, ending) = narrate::status(games, kind);
    let mut text = StyledText::of_line(Tone::Strong, status);
    if let Some(ending) = ending {
        text.line(ending_tone(games, kind), ending);
    }
    text
}

/// Wraps text to `width` as ratatui lines, and drops any empty lines at its start.
fn lines(text: &StyledText, width: u16, theme: Theme) -> Vec<Line<'static>> {
    let styled =
        |(tone, piece): (Tone, String)| Span::styled(piece.replace('\t', " "), theme.style(tone));
    let lines = text
        .wrapped(width.into())
        .lines()
        .into_iter()
        .skip_while(|(_, spans)| spans.is_empty());
    let rows = lines.flat_map(|(is_figure, spans)| {
        if is_figure {
            vec![spans]
        } else {
            split_at_width(spans, width.into())
        }
    });
    rows.map(|spans| spans.into_iter().map(styled).collect())
        .collect()
}

/// Breaks a line in which one word, such as a path, is wider than the panel.
fn split_at_width(spans: Vec<(Tone, String)>, width: usize) -> Vec<Vec<(Tone, String)>> {
    let mut rows = Vec::new();
    let mut row: Vec<(Tone, String)> = Vec::new();
    let mut used = 0;
    for (tone, text) in spans {
        for symbol in text.chars().map(String::from) {
            let symbol_width = textwrap::core::display_width(&symbol);
            if used > 0 && used + symbol_width > width {
                rows.push(std::mem::take(&mut row));
                used = 0;
            }
            used += symbol_width;
            match row.last_mut() {
                Some((last, text)) if *last == tone => *text += symbol.as_str(),
                _ => row.push((tone, symbol)),
            }
        }
    }
    rows.push(row);
    rows
}
