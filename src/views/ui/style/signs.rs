//! Small drawn signs, so that none depends on what a font holds.

use std::f32::consts::PI;

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Tick,
    Cross,
    Undo,
    Redo,
    Reset,
    Fit,
    Sun,
    Moon,
    Ring,
    Warning,
    Note,
    Pointer,
    Menu,
    Lamp,
    Left,
    Right,
    Lock,
    Star,
    NoStar,
    Bin,
    Pencil,
    Sliders,
    Share,
    Chip,
    Run,
    Pause,
    StepOn,
    StepBack,
    Plus,
    Minus,
}

impl Sign {
    /// Paints the sign within `radius` of `centre`.
    pub fn paint(self, painter: &Painter, centre: Pos2, radius: f32, color: Color32) {
        let stroke = Stroke::new((radius * 0.22).clamp(1.2, 4.0), color);
        let flip = if matches!(self, Self::Redo | Self::Right | Self::StepBack) { vec2(-1.0, 1.0) } else { Vec2::ONE };
        // Points are given in radii from the centre, and the ends of an arc in half turns.
        let polyline = |points: Vec<Vec2>| {
            painter.add(Shape::line(points.into_iter().map(|point| centre + point * flip * radius).collect(), stroke));
        };
        let line = |points: &[(f32, f32)]| polyline(points.iter().map(|&point| point.into()).collect());
        let arc = |(x, y), size: f32, from: f32, to: f32| -> Vec<Vec2> {
            (0..=16u8)
                .map(|n| vec2(x, y) + size * Vec2::angled(PI * egui::lerp(from..=to, f32::from(n) / 16.0)))
                .collect()
        };
        let dot = |x, y, size: f32| painter.circle_filled(centre + vec2(x, y) * radius, size * radius, color);
        match self {
            Self::Tick => line(&[(-0.8, 0.05), (-0.25, 0.6), (0.8, -0.6)]),
            Self::Cross => {
                line(&[(-0.65, -0.65), (0.65, 0.65)]);
                line(&[(-0.65, 0.65), (0.65, -0.65)]);
            }
            Self::Undo | Self::Redo => {
                polyline([vec![vec2(-0.85, -0.35)], arc((0.3, 0.2), 0.55, -0.5, 0.5), vec![vec2(-0.3, 0.75)]].concat());
                line(&[(-0.4, -0.8), (-0.85, -0.35), (-0.4, 0.1)]);
            }
            Self::Reset => {
                polyline(arc((0.0, 0.0), 0.8, -0.85, 0.9));
                line(&[(-0.8, -0.95), (-0.8, -0.3), (-0.15, -0.3)]);
            }
            Self::Fit => {
                for (x, y) in [(0.8, 0.8), (-0.8, 0.8), (0.8, -0.8), (-0.8, -0.8)] {
                    line(&[(x * 0.35, y), (x, y), (x, y * 0.35)]);
                }
            }
            Self::Menu => {
                for y in [-0.65, 0.0, 0.65] {
                    line(&[(-0.85, y), (0.85, y)]);
                }
            }
            Self::Lamp => {
                polyline(
                    [vec![vec2(-0.3, 0.6)], arc((0.0, -0.35), 0.68, 0.7, 2.3), vec![vec2(0.3, 0.6), vec2(-0.3, 0.6)]]
                        .concat(),
                );
                line(&[(-0.25, 1.0), (0.25, 1.0)]);
            }
            Self::Pencil => line(&[(-0.9, 0.9), (-0.75, 0.25), (0.4, -0.9), (0.9, -0.4), (-0.25, 0.75), (-0.9, 0.9)]),
            Self::Sliders => {
                for (x, y) in [(-0.35, -0.65), (0.4, 0.0), (-0.1, 0.65)] {
                    line(&[(-0.95, y), (0.95, y)]);
                    dot(x, y, 0.3);
                }
            }
            Self::Share => {
                line(&[(-0.45, -0.15), (-0.8, -0.15), (-0.8, 0.9), (0.8, 0.9), (0.8, -0.15), (0.45, -0.15)]);
                line(&[(0.0, 0.35), (0.0, -1.0)]);
                line(&[(-0.4, -0.6), (0.0, -1.0), (0.4, -0.6)]);
            }
            Self::Bin => {
                line(&[(-0.55, -0.45), (-0.45, 0.85), (0.45, 0.85), (0.55, -0.45)]);
                line(&[(-0.8, -0.5), (-0.25, -0.5), (-0.25, -0.85), (0.25, -0.85), (0.25, -0.5), (0.8, -0.5)]);
            }
            Self::Chip => {
                line(&[(-0.5, -0.85), (0.5, -0.85), (0.5, 0.85), (-0.5, 0.85), (-0.5, -0.85)]);
                for (x, y) in [(-1.0, -0.4), (-1.0, 0.4), (1.0, -0.4), (1.0, 0.4)] {
                    line(&[(0.5 * x, y), (x, y)]);
                }
            }
            Self::Run => {
                let corners =
                    [vec2(-0.65, -0.95), vec2(1.0, 0.0), vec2(-0.65, 0.95)].map(|corner| centre + corner * radius);
                painter.add(Shape::convex_polygon(corners.into(), color, Stroke::NONE));
            }
            Self::Pause => {
                for x in [-0.45, 0.45] {
                    let bar = egui::Rect::from_center_size(centre + vec2(x, 0.0) * radius, vec2(0.5, 1.8) * radius);
                    painter.rect_filled(bar, 1, color);
                }
            }
            Self::StepOn | Self::StepBack => {
                line(&[(-0.7, 0.0), (-0.7, -0.75), (0.35, 0.0), (-0.7, 0.75), (-0.7, 0.0)]);
                line(&[(0.75, -0.8), (0.75, 0.8)]);
            }
            Self::Minus => line(&[(-0.7, 0.0), (0.7, 0.0)]),
            Self::Plus => {
                line(&[(-0.7, 0.0), (0.7, 0.0)]);
                line(&[(0.0, -0.7), (0.0, 0.7)]);
            }
            Self::Left | Self::Right => line(&[(0.35, -0.75), (-0.4, 0.0), (0.35, 0.75)]),
            Self::Lock => {
                polyline(arc((0.0, -0.25), 0.45, 0.9, 2.1));
                painter.rect_filled(
                    egui::Rect::from_center_size(centre + vec2(0.0, 0.35) * radius, vec2(1.5, 1.1) * radius),
                    1,
                    color,
                );
            }
            Self::Star | Self::NoStar => {
                let corner = |n: u8| {
                    centre + radius * [1.0, 0.48][usize::from(n % 2)] * Vec2::angled(PI * (f32::from(n) / 5.0 - 0.5))
                };
                // A star is concave, so it is filled point by point.
                if self == Self::Star {
                    for n in (0..10).step_by(2) {
                        let point = vec![centre, corner(n + 9), corner(n), corner(n + 1)];
                        painter.add(Shape::convex_polygon(point, color, Stroke::new(0.8, color)));
                    }
                }
                painter.add(Shape::closed_line((0..10).map(corner).collect(), Stroke::new(1.1, color)));
            }
            Self::Sun => {
                dot(0.0, 0.0, 0.5);
                for eighth in 0..8u8 {
                    let ray = Vec2::angled(f32::from(eighth) * PI / 4.0);
                    polyline(vec![ray * 0.72, ray * 1.05]);
                }
            }
            Self::Moon => polyline([arc((0.0, 0.0), 0.75, 0.1, 1.4), arc((0.45, -0.4), 0.72, 1.15, 0.37)].concat()),
            Self::Ring => polyline(arc((0.0, 0.0), 0.55, 0.0, 2.0)),
            Self::Note => {
                polyline(arc((0.0, 0.0), 0.95, 0.0, 2.0));
                line(&[(0.0, -0.1), (0.0, 0.55)]);
                dot(0.0, -0.45, 0.14);
            }
            Self::Pointer => line(&[
                (-0.6, -1.0),
                (-0.6, 0.7),
                (-0.15, 0.3),
                (0.2, 1.0),
                (0.45, 0.87),
                (0.12, 0.2),
                (0.7, 0.2),
                (-0.6, -1.0),
            ]),
            Self::Warning => {
                line(&[(0.0, 0.8), (-0.95, 0.8), (0.0, -0.9), (0.95, 0.8), (0.0, 0.8)]);
                line(&[(0.0, -0.25), (0.0, 0.22)]);
                dot(0.0, 0.48, 0.12);
            }
        }
    }
}
