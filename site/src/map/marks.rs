//! Groups points where they crowd.

use std::collections::BTreeSet;

use super::colouring::{Colouring, OTHER};
use super::viewport::Viewport;
use quinal_archive::search::Matches;
use quinal_model::Bounds;

/// Points are first gathered in cells of this size, which bounds the work of merging.
const CELL: f64 = 14.0;
/// How far a mark's ring reaches beyond its radius.
const RIM: f64 = 3.0;

pub struct Cluster {
    bounds: Bounds,
    /// How many of its records have each colour.
    colours: [u64; OTHER + 1],
    /// The number and the colour of each record that has several points, so that it counts once.
    shared: BTreeSet<(usize, usize)>,
    pub at: (f64, f64),
    pub radius: f64,
    /// The radius that it keeps free of other marks.
    pub reach: f64,
}

pub fn clusters(matches: &Matches, viewport: Viewport, colouring: Colouring) -> Vec<Cluster> {
    let canvas = viewport.canvas;
    let rows = (canvas.height / CELL) as usize + 1;
    let mut cells: Vec<Option<Cluster>> = Vec::new();
    cells.resize_with(rows * ((canvas.width / CELL) as usize + 1), || None);
    for (number, plot) in matches.plots().enumerate() {
        for point in plot.points().map(|point| viewport.unwrapped(point)) {
            let (x, y) = viewport.project(point);
            if canvas.contains((x, y)) {
                let cell = &mut cells[(x / CELL) as usize * rows + (y / CELL) as usize];
                let cluster = cell.get_or_insert_with(|| Cluster::empty(Bounds::at(point)));
                let colour = colouring.colour(plot);
                cluster.bounds = cluster.bounds.with(Bounds::at(point));
                if plot.points().len() == 1 || cluster.shared.insert((number, colour)) {
                    cluster.colours[colour] += 1;
                }
            }
        }
    }
    // No mark may hide another's number, and no rectangle may hold another's points.
    let mut placed: Vec<Cluster> = Vec::new();
    for mut cluster in cells.into_iter().flatten() {
        loop {
            cluster.at = viewport.project(cluster.bounds.centre());
            cluster.radius = match cluster.count() {
                1 => 2.5,
                count => 8.0 + 1.1 * (count as f64).ln(),
            };
            cluster.reach = (cluster.radius + RIM).max(canvas.target);
            match placed.iter().position(|other| cluster.crowds(other)) {
                Some(crowding) => cluster.absorb(placed.remove(crowding)),
                None => break,
            }
        }
        placed.push(cluster);
    }
    placed.sort_by_key(|cluster| std::cmp::Reverse(cluster.count()));
    placed
}

impl Cluster {
    fn empty(bounds: Bounds) -> Self {
        Self {
            bounds,
            colours: Default::default(),
            shared: BTreeSet::new(),
            at: (0.0, 0.0),
            radius: 0.0,
            reach: 0.0,
        }
    }

    fn absorb(&mut self, mut other: Self) {
        self.bounds = self.bounds.with(other.bounds);
        for (own, count) in self.colours.iter_mut().zip(other.colours) {
            *own += count;
        }
        if other.shared.len() > self.shared.len() {
            std::mem::swap(&mut self.shared, &mut other.shared);
        }
        for (number, colour) in other.shared {
            let is_new = self.shared.insert((number, colour));
            if !is_new {
                self.colours[colour] -= 1;
            }
        }
    }

    fn crowds(&self, other: &Self) -> bool {
        let (east, south) = (self.at.0 - other.at.0, self.at.1 - other.at.1);
        east * east + south * south < (self.reach + other.reach).powi(2)
            || self.bounds.meets(other.bounds)
    }

    pub fn count(&self) -> u64 {
        self.colours.iter().sum()
    }

    /// The `within` filter that finds exactly its records.
    pub fn within(&self) -> String {
        let Bounds {
            south,
            west,
            north,
            east,
        } = self.bounds;
        format!("{south},{west},{north},{east}")
    }

    /// For each colour: it, and where its share of the ring begins and how long it is, in pixels.
    pub fn slices(&self) -> Vec<(usize, f64, f64)> {
        let mut start = 0.0;
        let slice = |(colour, count): (usize, u64)| {
            let share = std::f64::consts::TAU * self.radius * count as f64 / self.count() as f64;
            start += share;
            (colour, start - share, share)
        };
        let had = self
            .colours
            .into_iter()
            .enumerate()
            .filter(|(_, count)| *count > 0);
        had.map(slice).collect()
    }
}
