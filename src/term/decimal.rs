//! Floating-point numbers as string conversion writes them.
//!
//! Before JDK 19 the result is not always the shortest form, so only values whose form is the same
//! in every JDK have one here.

pub fn of_double(value: f64) -> Option<String> {
    plain(value, value.to_string(), 15)
}

pub fn of_float(value: f32) -> Option<String> {
    plain(value.into(), value.to_string(), 6)
}

fn plain(value: f64, shortest: String, exact_digits: usize) -> Option<String> {
    if !value.is_finite() {
        return Some(shortest.replace("inf", "Infinity"));
    }
    let digits = shortest.replace(['-', '.'], "").trim_matches('0').len();
    let is_plain = value == 0.0 || (1e-3..1e7).contains(&value.abs());
    match value.fract() == 0.0 {
        true => is_plain.then(|| shortest + ".0"),
        false => (is_plain && digits <= exact_digits).then_some(shortest),
    }
}
