//! Shapes in a frame: what the SVG writer and the rasteriser both draw.

use fewest_puzzles::look::LETTER_WIDTH;
use fewest_puzzles::text::{Message, Translator, printable};
use unicode_width::UnicodeWidthStr;

/// A role, so that the page can give each its own colour in the dark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Paper,
    Text,
    Faint,
    Floor,
    Wall,
    Water,
    Walker,
    Goal,
    Red,
    /// Text on a piece.
    Label,
    Piece(u16),
}

pub type Rgb = [u8; 3];

/// After Okabe and Ito's set for colour-blind readers, light enough to carry dark text.
const PIECES: [u32; 8] =
    [0xf0_9060, 0x7c_c5f0, 0xf0_e060, 0x5f_cfae, 0xdc_a0c4, 0x9c_a8ec, 0xe8_b84c, 0xc4_c8cc];

impl Ink {
    pub fn rgb(self) -> Rgb {
        let [_, rgb @ ..] = u32::to_be_bytes(match self {
            Self::Paper => 0xff_ffff,
            Self::Text | Self::Label => 0x1c_2430,
            Self::Faint => 0x66_7080,
            Self::Floor => 0xe8_ecf1,
            Self::Wall => 0x33_3d4d,
            Self::Water => 0x2f_8fd8,
            Self::Walker => 0xd5_5e00,
            Self::Red => 0xf0_4a4a,
            Self::Goal => 0x00_9e73,
            Self::Piece(colour) => PIECES[colour as usize % PIECES.len()],
        });
        rgb
    }
}

/// How many halves of a text lie left of its place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Middle = 1,
    End = 2,
}

/// The two sizes of text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Font {
    Small,
    Large,
}

impl Font {
    pub fn width(self, text: &str) -> f32 {
        text.width() as f32 * if self == Self::Small { LETTER_WIDTH } else { 11.5 }
    }
}

#[derive(Clone)]
pub enum Shape {
    Box {
        size: [f32; 2],
        radius: f32,
        ink: Ink,
    },
    /// Convex, with its corners clockwise from its place.
    Polygon {
        corners: Vec<[f32; 2]>,
        ink: Ink,
    },
    /// Centred on its place vertically.
    Text {
        text: String,
        font: Font,
        anchor: Anchor,
        ink: Ink,
        /// What a title or a caption says. A label on a board has only its text.
        caption: Option<Message>,
    },
    /// Rows of `cols` pixels, each drawn `zoom` wide and high.
    Pixels {
        cols: usize,
        pixels: Vec<Rgb>,
        zoom: usize,
    },
}

#[derive(Clone, Default)]
pub struct Scene {
    pub size: [f32; 2],
    pub shapes: Vec<([f32; 2], Shape)>,
    /// In a state, the areas that can be pressed: left, top, width and height. The first to hold a point counts.
    pub parts: Vec<[f32; 4]>,
    /// For the first parts, what a hand lifts from each, if that is less than all of it.
    pub lifted: Vec<[f32; 4]>,
}

impl Scene {
    pub fn new(width: f32, height: f32) -> Self {
        Self { size: [width, height], ..Self::default() }
    }

    pub fn fill(&mut self, [x, y, width, height]: [f32; 4], radius: f32, ink: Ink) {
        self.shapes.push((
            [x, y],
            Shape::Box { size: [width, height], radius: radius.min(width.min(height) / 2.0), ink },
        ));
    }

    pub fn write(&mut self, place: [f32; 2], text: &str, font: Font, anchor: Anchor, ink: Ink) {
        if !text.is_empty() {
            self.shapes
                .push((place, Shape::Text { text: printable(text), font, anchor, ink, caption: None }));
        }
    }

    pub fn write_caption(&mut self, place: [f32; 2], caption: &Message, font: Font, ink: Ink) {
        let text = caption_text(caption, &Translator::default());
        let caption = Some(caption.clone());
        self.shapes.push((place, Shape::Text { text, font, anchor: Anchor::Middle, ink, caption }));
    }

    /// With its captions in another language.
    pub fn translated(mut self, translator: &Translator) -> Self {
        for (_, shape) in &mut self.shapes {
            if let Shape::Text { text, caption: Some(caption), .. } = shape {
                *text = caption_text(caption, translator);
            }
        }
        self
    }

    fn place(&mut self, other: Self, [x, y]: [f32; 2]) {
        self.shapes.extend(
            other.shapes.into_iter().map(|([dx, dy], shape)| ([x.round() + dx, y.round() + dy], shape)),
        );
    }

    fn under(self, caption: &Message, font: Font, ink: Ink) -> Self {
        let text = caption_text(caption, &Translator::default());
        let mut scene = Self::new(
            self.size[0].max(font.width(&text)),
            self.size[1] + if font == Font::Small { 24.0 } else { 36.0 },
        );
        scene.write_caption([scene.size[0] / 2.0, 10.0], caption, font, ink);
        let corner = [(scene.size[0] - self.size[0]) / 2.0, scene.size[1] - self.size[1]];
        scene.place(self, corner);
        scene
    }

    pub fn captioned(self, caption: &Message) -> Self {
        self.under(caption, Font::Small, Ink::Faint)
    }

    /// With a title and a margin.
    pub fn framed(self, title: &Message) -> Self {
        let titled = self.under(title, Font::Large, Ink::Text);
        let mut scene = Self::new(titled.size[0].ceil() + 40.0, titled.size[1].ceil() + 40.0);
        scene.place(titled, [20.0, 20.0]);
        scene
    }

    /// The scenes at one size, each centred.
    pub fn evened(scenes: Vec<Self>) -> Vec<Self> {
        let [width, height] =
            [0, 1].map(|axis| scenes.iter().map(|scene| scene.size[axis]).fold(0.0, f32::max));
        let centred = |inner: Self| {
            let (mut scene, left) = (Self::new(width, height), (width - inner.size[0]) / 2.0);
            scene.place(inner, [left, 0.0]);
            scene
        };
        scenes.into_iter().map(centred).collect()
    }

    /// Side by side, in as many rows as make a wide picture.
    pub fn strip(panels: Vec<Self>) -> Self {
        const GAP: f32 = 22.0;
        let (count, panels) = (panels.len(), Self::evened(panels));
        let [across, down] = panels[0].size.map(|side| side + GAP);
        let most = (count as f32 * across * down * 1.8).sqrt().max(1250.0) / across;
        let rows = count.div_ceil((most as usize).max(1));
        let cols = count.div_ceil(rows);
        let mut scene = Self::new(cols as f32 * across - GAP, rows as f32 * down - GAP);
        for (index, panel) in panels.into_iter().enumerate() {
            scene.place(panel, [(index % cols) as f32 * across, (index / cols) as f32 * down]);
        }
        scene
    }
}

/// What is shown of a caption.
pub fn caption_text(caption: &Message, translator: &Translator) -> String {
    const MOST_CHARACTERS: usize = 60;
    printable(&translator.say(caption)).chars().take(MOST_CHARACTERS).collect()
}

/// At most `most` of `0..count`, evenly spaced, with the first and the last.
pub fn spaced(count: usize, most: usize) -> impl Iterator<Item = usize> {
    let shown = count.min(most);
    (0..shown).map(move |index| (index as u128 * (count - 1) as u128 / (shown - 1).max(1) as u128) as usize)
}
