use crate::schema::{Ink, choice, constants, field, number};

choice!(
    pub enum Topic {
        Vectors = "vectors",
        Rotation = "rotation",
        PointOnSegment = "point_on_segment",
        Distance = "distance_to_segment",
        Crossing = "crossing_lines",
        Reflection = "reflection",
        Rectangles = "two_rectangles",
        Circles = "two_circles",
        CircleAndRectangle = "circle_and_rectangle",
        Bouncing = "bouncing_circle",
        ManyCircles = "many_circles",
        Masks = "pixel_masks",
    }
);

impl Topic {
    /// Those whose figure is made of points that can lie anywhere.
    pub const WITH_POINTS: &[&str] = &[
        "vectors",
        "rotation",
        "point_on_segment",
        "distance_to_segment",
        "crossing_lines",
        "reflection",
        "two_rectangles",
        "two_circles",
        "circle_and_rectangle",
        "bouncing_circle",
    ];
}

choice!(
    pub enum Construction {
        Sum = "sum",
        Length = "length",
        Projection = "projection",
    }
);

constants!(pub struct GeometryConstants {
    "" {
        /// What is on the board.
        topic: Topic = Topic::Vectors, field("Topic").setup();
        /// What is drawn with the two vectors: their sum, the length and unit vector of u, or its projection on v.
        construction: Construction = Construction::Sum, field("Construction").when("topic", &["vectors"]).display();
        /// How far the point is turned, anticlockwise.
        angle: f64 = 60.0, number("Angle", r"\alpha", "°", -360.0..=360.0).ink(Ink::Orange).when("topic", &["rotation"]);
        /// How far from A to B the point Q lies. Outside 0 to 1 it is on the line but not on the segment.
        share: f64 = 0.25, number("Share of the way", "t", "", -1.0..=2.0).ink(Ink::Green).when("topic", &["point_on_segment"]);
        /// How near the segment P must be to count as on it.
        tolerance: f64 = 0.1, number("Tolerance", r"\varepsilon", "", 0.0..=2.0).when("topic", &["point_on_segment"]);
        /// Of the moving circle.
        radius: f64 = 0.5, number("Radius", "r", "", 0.1..=2.0).when("topic", &["bouncing_circle"]);
        /// How many circles there are. The more, the smaller.
        circles: u32 = 14, number("Circles", "", "", 2.0..=100.0).when("topic", &["many_circles"]).setup();
        /// No circle starts faster than this.
        speed: f64 = 5.0, number("Starting speed", "", "m/s", 0.0..=20.0).when("topic", &["many_circles"]).setup();
        /// The share of the closing speed that a collision gives back.
        restitution: f64 = 1.0, number("Restitution", "e", "", 0.0..=1.0).ink(Ink::Orange).when("topic", &["many_circles"]);
        /// Walls push from outside, and so change the momentum. Without them, opposite edges are joined.
        walls: bool = false, field("Walls").when("topic", &["many_circles"]);
        /// Dragged points land on multiples of this, and the arrow keys move them by it. 0 leaves them free.
        snap: f64 = 0.5, number("Snap to", "", "", 0.0..=2.0).chips(&[("Free", 0.0), ("Halves", 0.5), ("Whole", 1.0)]).when("topic", Topic::WITH_POINTS).display();
    }
});
