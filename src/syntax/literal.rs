//! The values of literals (JLS 3.10).

use super::ast::{Constant, ExprKind, Prim};

/// `negated` says that a minus sign precedes it, which alone permits 2147483648.
pub fn number(text: &str, negated: bool) -> Result<ExprKind, String> {
    let digits = text.replace('_', "").to_ascii_lowercase();
    let invalid = || format!("`{text}` is not a valid number");
    let hex = digits.starts_with("0x");
    let floating = if hex { digits.contains('p') } else { digits.contains(['.', 'e', 'f', 'd']) };
    if floating {
        return floating_point(&digits, hex).ok_or_else(invalid);
    }
    let (digits, prim, bits) = match digits.strip_suffix('l') {
        Some(digits) => (digits, Prim::Long, 64),
        None => (digits.as_str(), Prim::Int, 32),
    };
    let (digits, radix) = match digits.as_bytes() {
        [b'0', b'x', ..] => (&digits[2..], 16),
        [b'0', b'b', ..] => (&digits[2..], 2),
        [b'0', _, ..] => (&digits[1..], 8),
        _ => (digits, 10),
    };
    let value = u128::from_str_radix(digits, radix).map_err(|_| invalid())?;
    let limit = if radix == 10 { (1 << (bits - 1)) + u128::from(negated) } else { 1 << bits };
    if value >= limit {
        return Err(format!("`{text}` is too large for {}", prim.name()));
    }
    let value = if negated { (value as i64).wrapping_neg() } else { value as i64 };
    Ok(ExprKind::Literal(Constant::Int(if bits == 32 { i64::from(value as i32) } else { value }), Some(prim)))
}

pub fn is_integer(text: &str) -> bool {
    text.starts_with(|it: char| it.is_ascii_digit())
        && text.trim_end_matches(['l', 'L']).bytes().all(|byte| byte.is_ascii_digit() || byte == b'_')
}

fn floating_point(digits: &str, hex: bool) -> Option<ExprKind> {
    let single = digits.ends_with('f');
    let digits = digits.strip_suffix(['f', 'd']).unwrap_or(digits);
    let decimal = if hex { hex_as_decimal(&digits[2..])? } else { digits.to_owned() };
    Some(if single {
        ExprKind::Literal(Constant::Float(decimal.parse().ok().filter(|it: &f32| it.is_finite())?), Some(Prim::Float))
    } else {
        ExprKind::Literal(Constant::Double(decimal.parse().ok().filter(|it: &f64| it.is_finite())?), Some(Prim::Double))
    })
}

/// The exact decimal form, so that the standard parser does the one rounding.
fn hex_as_decimal(text: &str) -> Option<String> {
    let (mantissa, exponent) = text.split_once('p')?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let value = num_bigint::BigUint::parse_bytes(format!("{whole}{fraction}").as_bytes(), 16)?;
    let exponent = i64::from(exponent.parse::<i16>().ok()?) - 4 * fraction.len() as i64;
    Some(match usize::try_from(exponent) {
        Ok(shift) => (value << shift).to_string(),
        Err(_) => format!("{}e{exponent}", value * num_bigint::BigUint::from(5u8).pow(-exponent as u32)),
    })
}

/// A string, a character or a text block, with its quotes.
pub fn quoted(text: &str) -> Result<ExprKind, String> {
    let inside = |quote: &str| text.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote));
    if let Some(block) = inside("\"\"\"") {
        return Ok(ExprKind::Literal(Constant::Text(unescape(&strip_indent(block)?)?.into()), None));
    }
    if let Some(string) = inside("\"").filter(|string| !string.contains('\n')) {
        return Ok(ExprKind::Literal(Constant::Text(unescape(string)?.into()), None));
    }
    match unescape(inside("'").ok_or("this literal has no closing quote")?)?[..] {
        [unit] => Ok(ExprKind::Literal(Constant::Int(unit.into()), Some(Prim::Char))),
        _ => Err("a character literal holds exactly one character".to_owned()),
    }
}

fn strip_indent(block: &str) -> Result<String, String> {
    let is_space = |c: char| c.is_whitespace() && !matches!(c, '\u{85}' | '\u{A0}' | '\u{2007}' | '\u{202F}');
    let (_, content) = block.split_once('\n').ok_or("a text block starts on a new line")?;
    let lines: Vec<&str> = content.split('\n').collect();
    let significant =
        lines.iter().enumerate().filter(|(at, line)| at + 1 == lines.len() || !line.chars().all(is_space));
    let indent = significant.map(|(_, line)| line.chars().take_while(|&c| is_space(c)).count()).min().unwrap_or(0);
    let strip = |line: &&str| line.trim_end_matches(is_space).chars().skip(indent).collect::<String>();
    Ok(lines.iter().map(strip).collect::<Vec<_>>().join("\n"))
}

fn unescape(text: &str) -> Result<Vec<u16>, String> {
    let mut units = Vec::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        if c != '\\' {
            units.extend_from_slice(c.encode_utf16(&mut [0; 2]));
            continue;
        }
        units.push(match chars.next().unwrap_or(' ') {
            'b' => 8,
            't' => 9,
            'n' => 10,
            'f' => 12,
            'r' => 13,
            's' => 32,
            '\n' => continue,
            c @ ('"' | '\'' | '\\') => c as u16,
            'u' => {
                let digits: String = chars.by_ref().take(4).collect();
                let valid = digits.len() == 4 && !digits.starts_with('+');
                u16::from_str_radix(&digits, 16).ok().filter(|_| valid).ok_or("`\\u` needs four hex digits")?
            }
            first @ '0'..='7' => {
                let mut value = first as u16 - 48;
                for _ in 0..if first <= '3' { 2 } else { 1 } {
                    let Some(digit) = chars.next_if(|c| c.is_digit(8)) else { break };
                    value = value * 8 + digit as u16 - 48;
                }
                value
            }
            other => return Err(format!("`\\{other}` is not an escape sequence")),
        });
    }
    Ok(units)
}
