//! Find-spots. Records of one site seldom have quite the same coordinates, so near ones are joined.

use std::collections::HashMap;

use quinal_model::FindSpot;

const EARTH_RADIUS_KM: f32 = 6371.0;
/// Points in one cell of this many degrees are one find-spot.
const CELL_DEGREES: f64 = 0.1;
/// So is a point in the next cell that is as near as this.
const SAME_SPOT_KM: f32 = 10.0;

/// A find-spot in kilometres from the Earth's centre, so that a distance needs no trigonometry.
#[derive(Clone, Copy)]
pub(super) struct Position {
    at: [f32; 3],
    pub radius_km: f32,
}

impl Position {
    pub fn of(spot: FindSpot) -> Self {
        let (lat, lon) = (spot.centre.lat.to_radians(), spot.centre.lon.to_radians());
        let direction = [lat.cos() * lon.cos(), lat.cos() * lon.sin(), lat.sin()];
        Self {
            at: direction.map(|part| part as f32 * EARTH_RADIUS_KM),
            radius_km: spot.radius_km as f32,
        }
    }

    /// The square of the straight line to another.
    pub fn square_km_to(self, other: Self) -> f32 {
        let [x, y, z] = [0, 1, 2].map(|axis| self.at[axis] - other.at[axis]);
        x * x + y * y + z * z
    }

    /// The distance along the ground.
    pub fn km_to(self, other: Self) -> f32 {
        let diameter = 2.0 * EARTH_RADIUS_KM;
        diameter * (self.square_km_to(other).sqrt() / diameter).min(1.0).asin()
    }
}

#[derive(Default)]
pub(super) struct Spots {
    pub positions: Vec<Position>,
    /// By cell and radius, so that an area is not joined to a site at its centre.
    numbers: HashMap<[i32; 3], u32>,
}

impl Spots {
    /// The number of the find-spot that this belongs to, which may be a new one.
    pub fn number(&mut self, spot: FindSpot) -> u32 {
        let [lat, lon] =
            [spot.centre.lat, spot.centre.lon].map(|angle| (angle / CELL_DEGREES).floor() as i32);
        let radius = spot.radius_km.ceil() as i32;
        if let Some(number) = self.numbers.get(&[lat, lon, radius]) {
            return *number;
        }
        let position = Position::of(spot);
        let cells = (lat - 1..=lat + 1)
            .flat_map(|lat| (lon - 1..=lon + 1).map(move |lon| [lat, lon, radius]));
        let is_near = |number: &u32| {
            self.positions[*number as usize].square_km_to(position) <= SAME_SPOT_KM.powi(2)
        };
        let near = cells
            .filter_map(|cell| self.numbers.get(&cell).copied())
            .find(is_near);
        let number = near.unwrap_or_else(|| {
            self.positions.push(position);
            self.positions.len() as u32 - 1
        });
        self.numbers.insert([lat, lon, radius], number);
        number
    }
}
