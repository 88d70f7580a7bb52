//! A maze coloured by distance, with its path.

use std::time::Duration;

use fewest::grid::{Cell, Grid};
use fewest::{Limit, Options};
use fewest_packed::{AnyState, IntoWords, erase};
use fewest_puzzles::text::{Message, message};

use super::scene::{Ink, Rgb, Scene, Shape, spaced};

const UNREACHED: u64 = u64::MAX;
const WAVE_FRAMES: usize = 60;
/// The pixels along the longer side of a large maze: at most, when it moves, and at least.
const LONGEST_SIDE: usize = 4000;
const LONGEST_MOVING_SIDE: usize = 700;
const SHORTEST_SIDE: usize = 100;
/// A small maze is zoomed to about this many pixels, but a cell to no more than the second.
const USUAL_SIDE: usize = 820;
const LARGEST_ZOOM: usize = 32;
/// From this zoom, the path is a line within the cells.
const ROOMY_ZOOM: usize = 6;
/// A pixel takes this much memory in the map and on its way to a file, and this much in each frame.
const BYTES_PER_PIXEL: usize = 32;
const BYTES_PER_FRAME_PIXEL: usize = 6;
/// With less time than this, a picture must be as small as a moving one to be drawn in it.
const TIME_FOR_LONGEST: Duration = Duration::from_secs(2);
/// Between two colours of the ramp: few enough for a GIF's palette.
const SHADES: usize = 32;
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
    /// The walls and the floor, as large as the time and memory of `options` allow.
    pub fn new(grid: &Grid, is_moving: bool, options: &Options) -> Self {
        let is_hurried = options.time_limit.is_some_and(|left| left < TIME_FOR_LONGEST);
        let mut longest = if is_moving || is_hurried { LONGEST_MOVING_SIDE } else { LONGEST_SIDE };
        if let Some(bytes) = options.memory {
            let frames = if is_moving { WAVE_FRAMES } else { 0 };
            let pixels = bytes as usize / (BYTES_PER_PIXEL + frames * BYTES_PER_FRAME_PIXEL);
            longest = pixels.isqrt().clamp(SHORTEST_SIDE, longest);
        }
        let side = grid.open.rows().max(grid.open.cols()) as usize;
        let cells = side.div_ceil(longest);
        let rows = (grid.open.rows() as usize).div_ceil(cells);
        let cols = (grid.open.cols() as usize).div_ceil(cells);
        let mut heat = Self {
            cols,
            cells,
            zoom: (USUAL_SIDE / side.div_ceil(cells)).clamp(1, LARGEST_ZOOM),
            distances: vec![UNREACHED; rows * cols],
            ground: vec![Ink::Wall.rgb(); rows * cols],
            path: Vec::new(),
            depth: 0,
        };
        for (set, ink) in [(&grid.open, Ink::Floor), (&grid.goals, Ink::Goal)] {
            for cell in set.iter() {
                let pixel = heat.pixel(cell);
                heat.ground[pixel] = ink.rgb();
            }
        }
        heat
    }

    /// Colours the layers up to `last`. After a limit, those before it stay.
    pub fn spread(
        &mut self,
        grid: &Grid,
        from_goals: bool,
        last: Option<u64>,
        options: &Options,
    ) -> Result<(), Limit> {
        let mut options = options.clone();
        let own_bytes = size_of_val(&self.distances[..]) + size_of_val(&self.ground[..]);
        options.memory = options.memory.map(|bytes| bytes.saturating_sub(own_bytes as u64));
        options.max_depth = None;
        let goals: Option<Vec<_>> =
            from_goals.then(|| grid.goals.iter().map(|goal| AnyState::new(&goal)).collect());
        let search = erase(grid, None);
        let mut layers = search.layers(goals.as_deref(), &options);
        while layers.advance()?.is_some() {
            self.depth = layers.depth();
            layers.visit(&mut |words| {
                let pixel = self.pixel(Cell::from_slice(words));
                self.distances[pixel] = self.distances[pixel].min(self.depth);
                Ok(())
            })?;
            if Some(self.depth) == last {
                break;
            }
        }
        Ok(())
    }

    fn pixel(&self, cell: Cell) -> usize {
        cell.row as usize / self.cells * self.cols + cell.col as usize / self.cells
    }

    pub fn trace(&mut self, path: impl Iterator<Item = Cell>) {
        for cell in path {
            let pixel = self.pixel(cell);
            if self.path.last() != Some(&pixel) {
                self.path.push(pixel);
            }
        }
    }

    /// The finished map, under `caption` if there is one; or the wave spreading up to it.
    pub fn scenes(&self, is_moving: bool, caption: Option<Message>) -> Vec<Scene> {
        let after = |steps: u64| message!("picture-after", steps);
        let depths = spaced(self.depth as usize + 1, if is_moving { WAVE_FRAMES } else { 0 });
        let earlier = depths.map(|depth| depth as u64).filter(|&depth| depth < self.depth);
        let mut scenes: Vec<_> =
            earlier.map(|depth| self.draw(depth, &[]).captioned(&after(depth))).collect();
        scenes
            .push(self.draw(self.depth, &self.path).captioned(&caption.unwrap_or_else(|| after(self.depth))));
        scenes
    }

    fn colour(&self, distance: u64) -> Rgb {
        let last_shade = (RAMP.len() - 1) * SHADES - 1;
        let along = (u128::from(distance) * last_shade as u128 / u128::from(self.depth.max(1))) as usize;
        let [near, far] = [0, 1].map(|next| RAMP[along / SHADES + next]);
        let share = along % SHADES;
        std::array::from_fn(|channel| {
            ((near[channel] as usize * (SHADES - share) + far[channel] as usize * share) / SHADES) as u8
        })
    }

    fn draw(&self, depth: u64, path: &[usize]) -> Scene {
        let colour = |(&distance, &ground): (&u64, &Rgb)| {
            if distance > depth { ground } else { self.colour(distance) }
        };
        let mut pixels: Vec<_> = self.distances.iter().zip(&self.ground).map(colour).collect();
        let has_room = self.zoom >= ROOMY_ZOOM;
        if !has_room {
            for &pixel in path {
                pixels[pixel] = Ink::Walker.rgb();
            }
        }
        let zoom = self.zoom as f32;
        let mut scene = Scene::new(self.cols as f32 * zoom, (pixels.len() / self.cols) as f32 * zoom);
        scene.shapes.push(([0.0, 0.0], Shape::Pixels { cols: self.cols, pixels, zoom: self.zoom }));
        if has_room {
            for pair in path.windows(2) {
                self.draw_step(&mut scene, self.centre(pair[0]), self.centre(pair[1]));
            }
        }
        if let (Some(&start), Some(&goal)) = (path.first(), path.last()) {
            const END_REACH: f32 = 0.38;
            const GOAL_RADIUS: f32 = 2.0;
            mark(&mut scene, [self.centre(start); 2], zoom * END_REACH, zoom, Ink::Walker);
            mark(&mut scene, [self.centre(goal); 2], zoom * END_REACH, GOAL_RADIUS, Ink::Goal);
        }
        scene
    }

    fn centre(&self, pixel: usize) -> [f32; 2] {
        [pixel % self.cols, pixel / self.cols].map(|at| (at as f32 + 0.5) * self.zoom as f32)
    }

    fn draw_step(&self, scene: &mut Scene, from: [f32; 2], to: [f32; 2]) {
        const LINE_REACH: f32 = 0.16;
        /// A diagonal step is drawn as a row of dots.
        const DOTS: u8 = 8;
        let zoom = self.zoom as f32;
        let is_diagonal = (from[0] - to[0]).abs().min((from[1] - to[1]).abs()) > 0.5;
        if !is_diagonal {
            return mark(scene, [from, to], zoom * LINE_REACH, zoom, Ink::Walker);
        }
        for part in 0..DOTS {
            let dot =
                [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f32::from(part) / f32::from(DOTS));
            mark(scene, [dot; 2], zoom * LINE_REACH, zoom, Ink::Walker);
        }
    }
}

/// A rounded box that reaches this far around two points.
fn mark(scene: &mut Scene, [[x0, y0], [x1, y1]]: [[f32; 2]; 2], reach: f32, radius: f32, ink: Ink) {
    let size = [(x1 - x0).abs() + 2.0 * reach, (y1 - y0).abs() + 2.0 * reach];
    scene.fill([x0.min(x1) - reach, y0.min(y1) - reach, size[0], size[1]], radius, ink);
}
