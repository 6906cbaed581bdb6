//! The variables that a program may use, and literals for them.

use fastrand::Rng;

/// Each has a variable named after it, such as `int1`, and another, `int2`.
pub const INTEGRAL: &[&str] = &["byte", "short", "char", "int", "int", "long"];
pub const FLOATING: &[&str] = &["float", "double"];
/// The variable of `Integer` is `intBox`.
pub const BOXES: &[(&str, &str)] = &[
    ("byte", "Byte"),
    ("short", "Short"),
    ("char", "Character"),
    ("int", "Integer"),
    ("long", "Long"),
    ("double", "Double"),
    ("boolean", "Boolean"),
];
/// The variable of `int[]` is `intArray`.
pub const ELEMENTS: &[&str] = &["byte", "int", "long"];

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// A constant of exactly this type, most often one at which an operator changes its behaviour.
pub fn literal(rng: &mut Rng, ty: &str) -> String {
    let edges = [0, 1, 31, 32, 63, 64, 127, 128, 255, 32767, 65535, 1 << 24, 1 << 31, 1 << 32, 1 << 53, i64::MIN];
    let whole = match rng.u8(..5) {
        0 | 1 => rng.i64(-3..10),
        2 | 3 => pick(rng, &edges).wrapping_mul(pick(rng, &[1, -1])).wrapping_add(rng.i64(-1..=1)),
        _ => rng.i64(..),
    };
    let suffix = &ty[..1];
    match ty {
        "boolean" => rng.bool().to_string(),
        "int" if rng.u8(..4) == 0 => format!("{:#x}", whole as i32),
        "int" => format!("({})", whole as i32),
        "long" => format!("({whole}L)"),
        "char" if rng.bool() => format!("'{}'", rng.alphanumeric()),
        "float" | "double" => match rng.u8(..6) {
            0 => format!("({}{suffix} / 0)", rng.i8(-1..=1)),
            1 => format!("({}{suffix})", pick(rng, &["0.0", "-0.0", "0.1", "-0.5", "1.4e-45", "3.4e38", "1e19"])),
            2 | 3 => format!("({whole}{suffix})"),
            _ => format!("({}.{}{suffix})", rng.i16(-300..300), rng.u8(..)),
        },
        _ => format!("(({ty}) {})", whole as i32),
    }
}

/// The declaration of a variable. With `is_pinned`, its value comes through `Pin.jml`.
pub fn declaration(rng: &mut Rng, name: &str, is_pinned: bool) -> String {
    let is_null = rng.u8(..8) == 0;
    let mut input = |ty| if is_pinned { format!("Pin.of({})", literal(rng, ty)) } else { literal(rng, ty) };
    let (ty, value) = if let Some(&(ty, class)) = BOXES.iter().find(|it| name.strip_suffix("Box") == Some(it.0)) {
        (class.to_owned(), input(ty))
    } else if let Some(ty) = name.strip_suffix("Array") {
        (format!("{ty}[]"), format!("{{{}, {}, {}}}", input(ty), input(ty), input(ty)))
    } else if name == "text" {
        ("String".to_owned(), format!("\"t\" + {}", input("char")))
    } else {
        let ty = name.trim_end_matches(['1', '2']);
        return format!("{ty} {name} = {};", input(ty));
    };
    format!("{ty} {name} = {};", if is_null { "null" } else { &value })
}
