//! A maze coloured by distance, with its path.

use fewest::grid::{Cell, Grid};
use fewest::{Limit, Options, Search};

use super::scene::{Ink, Rgb, Scene, Shape};
use super::spaced;
use crate::words::amount;

const UNREACHED: u64 = u64::MAX;
const WAVE_FRAMES: usize = 60;
/// Light to dark, so that distance reads without colour too.
const RAMP: [Rgb; 5] = [[253, 241, 170], [160, 218, 160], [80, 190, 190], [70, 140, 205], [110, 100, 190]];

/// A large maze is reduced: each pixel stands for a square of `cells` × `cells`.
pub struct Heat {
    cols: usize,
    cells: usize,
    zoom: usize,
    distances: Vec<u64>,
    /// What a pixel is before the wave comes.
    ground: Vec<Rgb>,
    path: Vec<usize>,
    depth: u64,
}

impl Heat {
    pub fn spread(
        grid: &Grid,
        from_goals: bool,
        last: Option<u64>,
        is_moving: bool,
        options: &Options,
    ) -> Result<Self, Limit> {
        let (side, largest) =
            (grid.open.rows().max(grid.open.cols()) as usize, if is_moving { 700 } else { 4000 });
        let cells = side.div_ceil(largest);
        let (rows, cols) =
            ((grid.open.rows() as usize).div_ceil(cells), (grid.open.cols() as usize).div_ceil(cells));
        let (distances, ground) = (vec![UNREACHED; rows * cols], vec![Ink::Wall.rgb(); rows * cols]);
        let mut heat = Self {
            cols,
            cells,
            zoom: (820 / side).clamp(1, 32),
            distances,
            ground,
            path: Vec::new(),
            depth: 0,
        };
        for (set, ink) in [(&grid.open, Ink::Floor), (&grid.goals, Ink::Goal)] {
            for cell in set.iter() {
                let pixel = heat.pixel(cell);
                heat.ground[pixel] = ink.rgb();
            }
        }
        let search = Search::new(grid).options(options).max_depth(u64::MAX);
        let mut wave = if from_goals { search.starting_at(grid.goals.iter()) } else { search }.wave();
        while wave.advance()?.is_some() {
            heat.depth = wave.depth();
            wave.for_each(|cell| {
                let pixel = heat.pixel(cell);
                heat.distances[pixel] = heat.distances[pixel].min(heat.depth);
            });
            if Some(heat.depth) == last {
                break;
            }
        }
        Ok(heat)
    }

    fn pixel(&self, cell: Cell) -> usize {
        cell.row as usize / self.cells * self.cols + cell.col as usize / self.cells
    }

    pub fn trace(&mut self, path: impl Iterator<Item = Cell>) {
        for cell in path {
            let pixel = self.pixel(cell);
            self.path.extend((self.path.last() != Some(&pixel)).then_some(pixel));
        }
    }

    /// The finished map, or the wave spreading up to it.
    pub fn scenes(&self, is_moving: bool) -> Vec<Scene> {
        let depths = spaced(self.depth as usize + 1, if is_moving { WAVE_FRAMES } else { 0 })
            .filter(|&depth| depth < self.depth as usize);
        depths.map(|depth| self.draw(depth as u64, &[])).chain([self.draw(self.depth, &self.path)]).collect()
    }

    fn draw(&self, depth: u64, path: &[usize]) -> Scene {
        let colour = |(&distance, &ground): (&u64, &Rgb)| {
            if distance > depth {
                return ground;
            }
            // Few enough shades for a GIF's palette.
            let along = (distance as u128 * 127 / self.depth.max(1) as u128) as usize;
            let [near, far] = [0, 1].map(|next| RAMP[along / 32 + next]);
            std::array::from_fn(|channel| {
                ((near[channel] as usize * (32 - along % 32) + far[channel] as usize * (along % 32)) / 32)
                    as u8
            })
        };
        let mut pixels: Vec<_> = self.distances.iter().zip(&self.ground).map(colour).collect();
        let (zoom, has_room) = (self.zoom as f32, self.zoom >= 6);
        path.iter().filter(|_| !has_room).for_each(|&pixel| pixels[pixel] = Ink::Walker.rgb());
        let mut scene = Scene::new(self.cols as f32 * zoom, (pixels.len() / self.cols) as f32 * zoom);
        scene.shapes.push(([0.0, 0.0], Shape::Pixels { cols: self.cols, pixels, zoom: self.zoom }));
        let centre = |pixel: usize| [pixel % self.cols, pixel / self.cols].map(|at| (at as f32 + 0.5) * zoom);
        let mut mark = |[x0, y0]: [f32; 2], [x1, y1]: [f32; 2], reach: f32, radius: f32, ink: Ink| {
            scene.fill(
                [
                    x0.min(x1) - reach,
                    y0.min(y1) - reach,
                    (x1 - x0).abs() + 2.0 * reach,
                    (y1 - y0).abs() + 2.0 * reach,
                ],
                radius,
                ink,
            );
        };
        for [from, to] in path.windows(2).filter(|_| has_room).map(|pair| [centre(pair[0]), centre(pair[1])])
        {
            // A diagonal step is drawn as a row of dots.
            let is_diagonal = (from[0] - to[0]).abs().min((from[1] - to[1]).abs()) > 0.5;
            for part in 0..if is_diagonal { 8_u8 } else { 1 } {
                let dot = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f32::from(part) / 8.0);
                mark(dot, if is_diagonal { dot } else { to }, zoom * 0.16, zoom, Ink::Walker);
            }
        }
        for (&pixel, radius, ink) in path
            .first()
            .map(|start| (start, zoom, Ink::Walker))
            .into_iter()
            .chain(path.last().map(|goal| (goal, 2.0, Ink::Goal)))
        {
            mark(centre(pixel), centre(pixel), zoom * 0.38, radius, ink);
        }
        scene.captioned(&format!(
            "{} {}",
            if path.is_empty() { "after" } else { "solved in" },
            amount(depth, "step")
        ))
    }
}
