//! The shapes that a new board can take.

/// A built-in shape, which stretches to any size, or the shape in a file.
#[derive(Clone, Copy, PartialEq)]
pub enum Outline {
    Rectangle,
    Ring,
    Heart,
    Diamond,
    File,
}

impl Outline {
    pub const BUILT_IN: [Self; 4] = [Self::Rectangle, Self::Ring, Self::Heart, Self::Diamond];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rectangle => "Rectangle",
            Self::Ring => "Ring",
            Self::Heart => "Heart",
            Self::Diamond => "Diamond",
            Self::File => "From a file",
        }
    }

    pub fn parse(name: &str) -> Result<Self, &'static str> {
        let is_named = |outline: &Self| outline.name().eq_ignore_ascii_case(name);
        Self::BUILT_IN
            .into_iter()
            .find(is_named)
            .ok_or("expected rectangle, ring, heart or diamond")
    }

    /// Whether a point is inside. `x` runs to the right and `y` down, both from -1 to 1.
    pub fn contains(self, x: f64, y: f64) -> bool {
        match self {
            Self::Rectangle | Self::File => true,
            Self::Ring => (0.2..=1.0).contains(&(x * x + y * y)),
            Self::Diamond => x.abs() + y.abs() <= 1.0,
            Self::Heart => {
                // The curve (x² + y² - 1)³ = x²y³, moved and scaled to fill the square.
                let (x, y) = (1.15 * x, 0.125 - 1.125 * y);
                (x * x + y * y - 1.0).powi(3) <= x * x * y.powi(3)
            }
        }
    }
}
