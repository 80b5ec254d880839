//! What a throw leaves a player to spend.

use crate::program::MAX_VALUES;
use crate::setup::Value;

/// A value and its stage, packed so that earlier stages class first, and then as values do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Held(u16);

impl Held {
    /// A stage is numbered by how many follow it, so that equal holdings compare equal.
    fn new(stage: u8, value: Value) -> Self {
        let (form, number) = match value {
            Value::Fixed(number) => (0, number),
            Value::UpTo { up_to } => (1, up_to),
            Value::InParts { in_parts } => (2, in_parts),
        };
        Self(u16::from(!stage) << 9 | form << 7 | u16::from(number))
    }

    fn stage(self) -> u8 {
        (!self.0 >> 9) as u8
    }

    fn number(self) -> u8 {
        (self.0 & 0x7f) as u8
    }

    fn value(self) -> Value {
        let number = self.number();
        match self.0 >> 7 & 3 {
            0 => Value::Fixed(number),
            1 => Value::UpTo { up_to: number },
            _ => Value::InParts { in_parts: number },
        }
    }
}

/// Values in stages, each of which must be spent before the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct HeldValues {
    /// Sorted as far as `len`, and blank from there. The spare entries let `spend` read past the end.
    held: [Held; MAX_VALUES + 4],
    len: usize,
}

impl HeldValues {
    fn held(&self) -> &[Held] {
        &self.held[..self.len()]
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn is_full(&self) -> bool {
        self.len() >= MAX_VALUES
    }

    /// How many moves they could buy at most.
    #[inline]
    pub(super) fn weight(&self) -> usize {
        let weight = |held: &Held| match held.value() {
            Value::InParts { in_parts } => usize::from(in_parts),
            _ => 1,
        };
        self.held().iter().map(weight).sum()
    }

    /// Whether they could buy more than one move.
    #[inline]
    pub(super) fn are_several(&self) -> bool {
        self.len > 1 || matches!(self.held[0].value(), Value::InParts { in_parts: 2.. })
    }

    /// Grants the one move of a turn without lots, or takes it back. Nothing else may be held.
    #[inline]
    pub(super) fn set_one_move(&mut self, is_granted: bool) {
        self.held[0] = if is_granted {
            Held::new(0, Value::Fixed(0))
        } else {
            Held::default()
        };
        self.len = is_granted.into();
    }

    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn stages(&self) -> impl Iterator<Item = Vec<Value>> {
        let stages = self.held().chunk_by(|a, b| a.stage() == b.stage());
        stages.map(|stage| stage.iter().map(|held| held.value()).collect())
    }

    /// Whether all are fixed numbers that may be spent now.
    #[inline]
    pub(super) fn are_plain(&self) -> bool {
        let is_plain = |last: &Held| {
            last.stage() == self.held[0].stage() && matches!(last.value(), Value::Fixed(_))
        };
        self.held().last().is_some_and(is_plain)
    }

    /// The highest number that each can be played as.
    #[inline]
    pub(super) fn numbers(&self) -> impl Iterator<Item = u8> {
        self.held().iter().map(|held| held.number())
    }

    /// Those numbers, with none twice in a row.
    #[inline]
    pub(super) fn distinct_numbers(&self) -> impl Iterator<Item = u8> {
        let mut last = u8::MAX;
        self.numbers()
            .filter(move |number| std::mem::replace(&mut last, *number) != *number)
    }

    /// Each different value that may be spent now, with each number that it can be played as.
    pub(super) fn spendable(&self) -> impl Iterator<Item = (Value, u8)> {
        self.ready()
            .flat_map(|value| value.numbers().map(move |number| (value, number)))
    }

    /// Each different value that may be spent now.
    fn ready(&self) -> impl Iterator<Item = Value> {
        let first = self.held[0].stage();
        let distinct = self.held().chunk_by(PartialEq::eq).map(|equal| equal[0]);
        distinct.map_while(move |held| (held.stage() == first).then(|| held.value()))
    }

    /// Adds to those that may be spent now. What exceeds the limit is lost.
    pub(super) fn add(&mut self, values: impl IntoIterator<Item = Value>) {
        let stage = self.held().first().map_or(0, |held| held.stage());
        values
            .into_iter()
            .for_each(|value| self.insert(stage, value));
    }

    /// Adds a stage that comes before all the others.
    pub(super) fn add_stage(&mut self, values: impl IntoIterator<Item = Value>) {
        let stage = self.held().first().map_or(0, |held| held.stage() + 1);
        values
            .into_iter()
            .for_each(|value| self.insert(stage, value));
    }

    fn insert(&mut self, stage: u8, value: Value) {
        if self.is_full() {
            return;
        }
        let (mut carried, len) = (Held::new(stage, value), self.len());
        for held in &mut self.held[..len] {
            (*held, carried) = (carried.min(*held), carried.max(*held));
        }
        self.held[len] = carried;
        self.len += 1;
    }

    /// Spends `value`, which must be ready, played as `number`.
    #[inline]
    pub(super) fn spend(&mut self, value: Value, number: u8) {
        if self.len == 1 && !matches!(value, Value::InParts { .. }) {
            debug_assert!(self.held[0].value() == value);
            return self.set_one_move(false);
        }
        let spent = Held::new(self.held[0].stage(), value);
        debug_assert!(self.held().contains(&spent));
        for index in 0..self.len.min(MAX_VALUES) {
            self.held[index] = self.held[index + usize::from(self.held[index] >= spent)];
        }
        self.len -= 1;
        if let Value::InParts { in_parts } = value
            && in_parts > number
        {
            let in_parts = in_parts - number;
            self.insert(spent.stage(), Value::InParts { in_parts });
        }
    }
}
