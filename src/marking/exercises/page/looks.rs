//! Which piece each look of a cell stands for.

use super::snapshot::{Look, Snapshot};
use crate::space::{Cell, Glyph};

/// The looks that a page has shown for each glyph while it was learned.
#[derive(Default)]
pub struct Looks {
    samples: Vec<Sample>,
    /// An inactive mine during play, before any is active. In a blast zone it may look like the
    /// active one, on a page that does tell them apart.
    pub far_mine: Option<Look>,
}

struct Sample {
    glyph: Glyph,
    look: Look,
    /// Whether the cell had just been clicked. Its highlight may then hide what is in it.
    is_selected: bool,
}

/// What a cell may hold, going by its look.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// The glyphs that look most like it. Several do where the page draws them alike.
    pub likely: Vec<Glyph>,
    /// The glyphs that cannot be ruled out. That is all of them for a look that was never seen.
    pub possible: Vec<Glyph>,
}

impl Reading {
    /// Whether the cell holds this glyph. `None` if its look does not tell.
    pub fn is(&self, glyph: Glyph) -> Option<bool> {
        if self.likely.contains(&glyph) {
            Some(true)
        } else {
            (!self.possible.contains(&glyph)).then_some(false)
        }
    }

    /// The glyph that it shows, with `expected` preferred where several fit.
    pub fn glyph(&self, expected: Glyph) -> Option<Glyph> {
        self.is(expected)?
            .then_some(expected)
            .or(self.likely.first().copied())
    }
}

impl Looks {
    pub fn add(&mut self, glyph: Glyph, look: &Look, is_selected: bool) {
        match self
            .samples
            .iter_mut()
            .find(|sample| sample.glyph == glyph && sample.look == *look)
        {
            Some(sample) => sample.is_selected &= is_selected,
            None => self.samples.push(Sample {
                glyph,
                look: look.clone(),
                is_selected,
            }),
        }
    }

    /// Adds a look, unless it is known to be another glyph's. Then the page has a fault, which must
    /// not be learned as its way of drawing. Returns whether it was added.
    pub fn add_unless_contradicted(&mut self, glyph: Glyph, look: &Look) -> bool {
        let Reading { likely, possible } = self.read(look);
        let is_sure = likely == possible;
        let may_look_so = |other: &Glyph| {
            *other == glyph
                || matches!(
                    (glyph, other),
                    (Glyph::ActiveMine, Glyph::Mine | Glyph::Empty)
                        | (Glyph::User, Glyph::UserOnMine)
                        | (Glyph::UserOnMine, Glyph::User | Glyph::ActiveMine)
                )
        };
        let is_fit = !is_sure || likely.iter().any(may_look_so);
        if is_fit {
            self.add(glyph, look, false);
        }
        is_fit
    }

    fn exactly<'a>(&'a self, look: &'a Look) -> impl Iterator<Item = &'a Sample> {
        self.samples
            .iter()
            .filter(move |sample| sample.look == *look)
    }

    pub fn knows(&self, glyph: Glyph) -> bool {
        self.samples.iter().any(|sample| sample.glyph == glyph)
    }

    pub fn has(&self, glyph: Glyph, look: &Look) -> bool {
        self.exactly(look).any(|sample| sample.glyph == glyph)
    }

    /// A look is read by its content. Only among glyphs with the same content does the paint
    /// decide.
    pub fn read(&self, look: &Look) -> Reading {
        let glyphs = |samples: &mut dyn Iterator<Item = &Sample>| {
            let found: Vec<Glyph> = samples.map(|sample| sample.glyph).collect();
            Glyph::ALL
                .iter()
                .copied()
                .filter(|glyph| found.contains(glyph))
                .collect::<Vec<_>>()
        };
        // A highlight says nothing about a look that an unselected cell has too.
        let is_plain = self.exactly(look).any(|sample| !sample.is_selected);
        let exact = glyphs(
            &mut self
                .exactly(look)
                .filter(|sample| !(is_plain && sample.is_selected)),
        );
        if !exact.is_empty() {
            return Reading {
                likely: exact.clone(),
                possible: exact,
            };
        }
        let candidates = || {
            self.samples
                .iter()
                .filter(|sample| sample.look.content == look.content)
        };
        let difference = |sample: &Sample| {
            let only_in = |one: &Look, other: &Look| {
                one.paint
                    .iter()
                    .filter(|property| !other.paint.contains(property))
                    .count()
            };
            only_in(&sample.look, look) + only_in(look, &sample.look)
        };
        let Some(least) = candidates().map(difference).min() else {
            return Reading {
                likely: Vec::new(),
                possible: Glyph::ALL.into(),
            };
        };
        let mut likely = glyphs(&mut candidates().filter(|sample| difference(sample) == least));
        if likely.len() > 1 && !self.are_alike(likely[0], likely[1]) {
            likely.clear();
        }
        Reading {
            likely,
            possible: glyphs(&mut candidates()),
        }
    }

    pub fn read_cell(&self, snapshot: &Snapshot, cell: Cell) -> Reading {
        self.read(snapshot.look(cell).unwrap_or(&Look::default()))
    }

    fn are_alike(&self, one: Glyph, other: Glyph) -> bool {
        let plain = |glyph| {
            self.samples
                .iter()
                .filter(move |sample| sample.glyph == glyph && !sample.is_selected)
        };
        plain(one).any(|first| plain(other).any(|second| first.look == second.look))
    }

    /// Another glyph that the page draws just like this one, although a player has to tell them
    /// apart.
    pub fn confused_with(&self, glyph: Glyph) -> Option<Glyph> {
        let others: &[Glyph] = match glyph {
            Glyph::Empty => &[],
            Glyph::UserOnMine => &[Glyph::ActiveMine],
            Glyph::ActiveMine => &[Glyph::Mine, Glyph::Empty],
            Glyph::Asteroid | Glyph::Mine | Glyph::Robot | Glyph::User => {
                &[Glyph::Asteroid, Glyph::Mine, Glyph::Robot, Glyph::User]
            }
        };
        others
            .iter()
            .copied()
            .find(|&other| match (&self.far_mine, glyph, other) {
                (Some(look), Glyph::ActiveMine, Glyph::Mine) => self.has(glyph, look),
                _ => other != glyph && self.are_alike(glyph, other),
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn look(content: &str, paint: &[&str]) -> Look {
        Look {
            content: content.into(),
            paint: paint.iter().map(|&property| property.into()).collect(),
        }
    }

    fn learned(samples: &[(Glyph, Look)]) -> Looks {
        let mut looks = Looks::default();
        samples
            .iter()
            .for_each(|(glyph, look)| looks.add(*glyph, look, false));
        looks
    }

    #[test]
    fn content_decides_and_paint_only_breaks_ties() {
        let looks = learned(&[
            (Glyph::Robot, look("R", &["black", "on white"])),
            (Glyph::Mine, look("M", &["black", "on white"])),
            (Glyph::ActiveMine, look("M", &["red", "on white"])),
        ]);
        assert_eq!(
            looks.read(&look("R", &["red", "on pink"])).is(Glyph::Robot),
            Some(true)
        );
        let tinted = looks.read(&look("M", &["red", "on pink"]));
        assert_eq!(
            [Glyph::ActiveMine, Glyph::Mine, Glyph::Robot].map(|glyph| tinted.is(glyph)),
            [Some(true), None, Some(false)]
        );
        assert_eq!(
            looks
                .read(&look("M", &["blue", "on white"]))
                .is(Glyph::Mine),
            None
        );
        assert_eq!(looks.read(&look("?", &[])).is(Glyph::Empty), None);
    }

    #[test]
    fn two_pieces_over_one_cell_repeat_their_paint() {
        let looks = learned(&[(Glyph::User, look("", &["round", "round", "round"]))]);
        assert_eq!(
            looks.read(&look("", &["round"])).is(Glyph::User),
            Some(true)
        );
    }

    #[test]
    fn a_fault_is_not_learned_but_mines_that_look_alike_are() {
        let mut looks = learned(&[
            (Glyph::Empty, look("", &[])),
            (Glyph::User, look("U", &[])),
            (Glyph::Mine, look("M", &[])),
        ]);
        assert!(!looks.add_unless_contradicted(Glyph::Empty, &look("U", &["on pink"])));
        assert!(looks.add_unless_contradicted(Glyph::ActiveMine, &look("M", &[])));
        assert_eq!(
            [Glyph::ActiveMine, Glyph::Mine].map(|glyph| looks.confused_with(glyph)),
            [Some(Glyph::Mine), None]
        );
    }
}
