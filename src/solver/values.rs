//! Values in Z3's models.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Bool(bool),
    Int(i128),
    Float(f64),
}

/// The bits of `#b...` or `#x...`, and how many there are.
fn bits(word: &str) -> Option<(u128, u32)> {
    let (digits, per_digit) =
        word.strip_prefix("#b").map(|it| (it, 1)).or(word.strip_prefix("#x").map(|it| (it, 4)))?;
    Some((u128::from_str_radix(digits, 1 << per_digit).ok()?, digits.len() as u32 * per_digit))
}

pub fn parse(text: &str) -> Option<Value> {
    let words: Vec<&str> =
        text.split(|c: char| c.is_whitespace() || c == '(' || c == ')').filter(|word| !word.is_empty()).collect();
    Some(match words[..] {
        ["true"] => Value::Bool(true),
        ["false"] => Value::Bool(false),
        ["-", digits] => Value::Int(-digits.parse::<i128>().ok()?),
        [word] if word.starts_with('#') => {
            let (value, width) = bits(word)?;
            let unused = 128u32.checked_sub(width)?;
            Value::Int((value << unused) as i128 >> unused)
        }
        [digits] => Value::Int(digits.parse().ok()?),
        ["fp", sign, exponent, fraction] => {
            let (sign, exponent, fraction) = (bits(sign)?.0, bits(exponent)?, bits(fraction)?);
            let all = ((sign << exponent.1 | exponent.0) << fraction.1) | fraction.0;
            Value::Float(if exponent.1 == 8 { f32::from_bits(all as u32).into() } else { f64::from_bits(all as u64) })
        }
        ["_", special, _, _] => Value::Float(match special {
            "+zero" => 0.0,
            "-zero" => -0.0,
            "+oo" => f64::INFINITY,
            "-oo" => f64::NEG_INFINITY,
            _ => f64::NAN,
        }),
        _ => return None,
    })
}
