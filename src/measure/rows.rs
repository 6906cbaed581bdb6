//! The arguments of a parameterised test, converted as JUnit 5 converts them.

use super::annotations::{self, Written};
use crate::ir::{Constant, Expr, ExprKind, Prim};
use crate::lower::Code;
use crate::model::{ClassId, MethodId, Program, Type};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::Flags;

const PROVIDERS: &str = "org.junit.jupiter.params.provider";
const MAX_REPETITIONS: i64 = 100_000;

/// One list of arguments for each run of the test.
pub(super) fn of(code: &Code, method: MethodId, test: Written) -> Fallible<Vec<Vec<Expr>>> {
    let (program, at) = (code.program, test.annotation.span);
    if test.is("org.junit.jupiter.api.RepeatedTest") {
        return match test.constant(code, "value")? {
            Some(Constant::Int(count @ 1..=MAX_REPETITIONS)) => Ok(vec![Vec::new(); count as usize]),
            _ => Err(Problem::unsupported(at, "this number of repetitions")),
        };
    }
    if !test.is("org.junit.jupiter.params.ParameterizedTest") {
        return Ok(vec![Vec::new()]);
    }
    let params: Vec<Type> = program.signature(method, at)?.params.iter().map(|it| program.erasure(it)).collect();
    let converts =
        |text: &str| ["ConvertWith", "AggregateWith", "JavaTimeConversionPattern"].iter().any(|it| text.contains(it));
    if program.method(method).code.as_ref().is_some_and(|decl| {
        decl.params.last().is_some_and(|last| converts(&program.plain_text(decl.span.to(last.span))))
    }) {
        return Err(Problem::unsupported(at, "a converter or an aggregator of arguments"));
    }
    let mut rows = Vec::new();
    for source in annotations::on_method(program, method) {
        for row in provided(code, source, params.first())? {
            if row.len() < params.len() {
                return Err(Problem::unsupported(
                    source.annotation.span,
                    "a row with fewer values than the test has parameters",
                ));
            }
            rows.push(
                row.into_iter().zip(&params).map(|(value, ty)| convert(program, value, ty)).collect::<Fallible<_>>()?,
            );
        }
    }
    if rows.is_empty() {
        Err(Problem::unsupported(at, "a parameterised test with no known source of arguments"))
    } else {
        Ok(rows)
    }
}

fn text(program: &Program, text: Option<&str>, at: Span) -> Expr {
    text.map_or_else(
        || ExprKind::Const(Constant::Null).typed(Type::Null, at),
        |it| ExprKind::Const(Constant::text(it)).typed(program.string(), at),
    )
}

fn constants(program: &Program, class: ClassId, at: Span) -> impl Iterator<Item = (&str, Expr)> {
    let constants = program.fields(class).filter(|(_, field)| field.flags.contains(Flags::ENUM_CONSTANT));
    constants.map(move |(id, field)| (&*field.name, ExprKind::Field(None, id).typed(class.into(), at)))
}

fn provided(code: &Code, source: Written, first: Option<&Type>) -> Fallible<Vec<Vec<Expr>>> {
    let (program, at) = (code.program, source.annotation.span);
    let simple = source.annotation.name.rsplit('.').next().unwrap_or("");
    let single = |values: Vec<Expr>| values.into_iter().map(|value| vec![value]).collect();
    let takes_string = first.is_some_and(|ty| program.is_string(ty));
    Ok(match simple {
        _ if !simple.contains("Source") || !source.is(&format!("{PROVIDERS}.{simple}")) => Vec::new(),
        "ValueSource" if source.annotation.arguments.len() != 1 => {
            return Err(Problem::resolution(at, "`@ValueSource` takes one list of values"));
        }
        "ValueSource" => {
            let mut values = Vec::new();
            for (key, _) in &source.annotation.arguments {
                let declared = Prim::named(key.trim_end_matches('s')).map(Type::Prim);
                let typed = |value: Expr| {
                    declared
                        .iter()
                        .filter(|ty| **ty != value.ty)
                        .fold(value.clone(), |value, ty| value.wrap(ty.clone(), ExprKind::Convert))
                };
                values.extend(source.values(code, key)?.into_iter().map(typed));
            }
            single(values)
        }
        "CsvSource" => csv(code, source)?,
        "NullSource" if first.is_some() => single(vec![text(program, None, at)]),
        "EmptySource" if takes_string => single(vec![text(program, Some(""), at)]),
        "NullAndEmptySource" if takes_string => single(vec![text(program, None, at), text(program, Some(""), at)]),
        "EnumSource" => {
            source.allow_only(&["value"])?;
            let named = source
                .values(code, "value")?
                .pop()
                .and_then(|it| if let ExprKind::ClassLiteral(ty) = it.kind { ty.class() } else { None });
            single(
                named
                    .or(first.and_then(Type::class))
                    .into_iter()
                    .flat_map(|class| constants(program, class, at))
                    .map(|it| it.1)
                    .collect(),
            )
        }
        _ => return Err(Problem::unsupported(at, format!("`@{simple}` here"))),
    })
}

fn csv(code: &Code, source: Written) -> Fallible<Vec<Vec<Expr>>> {
    source.allow_only(&["value", "textBlock", "delimiter", "nullValues"])?;
    let delimiter = if let Some(Constant::Int(unit)) = source.constant(code, "delimiter")? {
        char::from_u32(unit as u32)
    } else {
        None
    };
    let strings = |key| -> Fallible<Vec<(String, Span)>> {
        let read = |value: Expr| match value.constant() {
            Some(Constant::Text(units)) => String::from_utf16(units)
                .map(|it| (it, value.span))
                .map_err(|_| Problem::unsupported(value.span, "a lone surrogate in a row")),
            _ => Err(Problem::resolution(value.span, "expected a constant string")),
        };
        source.values(code, key)?.into_iter().map(read).collect()
    };
    let (mut lines, nulls) = (strings("value")?, strings("nullValues")?);
    for (block, at) in strings("textBlock")? {
        lines.extend(
            block
                .lines()
                .filter(|line| !line.trim().is_empty() && !line.starts_with('#'))
                .map(|line| (line.to_owned(), at)),
        );
    }
    let row = |(line, at): (String, Span)| {
        let cells =
            cells(&line, delimiter.unwrap_or(',')).ok_or_else(|| Problem::unsupported(at, "this row's quoting"))?;
        Ok(cells
            .iter()
            .map(|cell| text(code.program, cell.as_deref().filter(|it| !nulls.iter().any(|null| null.0 == *it)), at))
            .collect())
    };
    lines.into_iter().map(row).collect()
}

/// Cells are trimmed and may be in single quotes. An empty cell without quotes is null.
fn cells(mut line: &str, delimiter: char) -> Option<Vec<Option<String>>> {
    let is_blank = |c: char| c <= ' ' && c != delimiter;
    let mut cells = Vec::new();
    if line.contains(['\n', '\r']) || line.starts_with('#') || line.trim().is_empty() {
        return None;
    }
    loop {
        line = line.trim_start_matches(is_blank);
        let mut quoted: Option<String> = None;
        while let Some(inside) = line.strip_prefix('\'') {
            let (piece, rest) = inside.split_once('\'')?;
            quoted = Some(quoted.map_or(piece.to_owned(), |start| format!("{start}'{piece}")));
            line = rest;
        }
        let (plain, rest) = line.split_once(delimiter).map_or((line, None), |(plain, rest)| (plain, Some(rest)));
        let plain = plain.trim_end_matches(is_blank);
        if quoted.is_some() && !plain.is_empty() {
            return None;
        }
        cells.push(quoted.or((!plain.is_empty()).then(|| plain.to_owned())));
        let Some(rest) = rest else { return Some(cells) };
        line = rest;
    }
}

fn convert(program: &Program, value: Expr, ty: &Type) -> Fallible<Expr> {
    let (at, prim) = (value.span, program.unboxed(ty));
    let refusal = Problem::unsupported(at, format!("converting this argument to `{}`", program.show(ty)));
    let value = match (value.constant(), prim) {
        (Some(Constant::Text(units)), Some(prim)) => {
            ExprKind::Const(parse(&String::from_utf16_lossy(units), prim).ok_or(refusal.clone())?)
                .typed(Type::Prim(prim), at)
        }
        // It is read from a class file at run time, so it need not be the literal's object.
        (Some(Constant::Text(_)), None) if program.is_erased_subtype(&value.ty, ty) => {
            ExprKind::Concat(vec![value]).typed(program.string(), at)
        }
        (Some(Constant::Text(units)), None) => {
            let mut named = ty.class().into_iter().flat_map(|class| constants(program, class, at));
            named.find(|(name, _)| name.encode_utf16().eq(units.iter().copied())).ok_or(refusal.clone())?.1
        }
        _ => value,
    };
    match (value.ty.prim(), ty.prim()) {
        (Some(from), Some(to)) if from == to => Ok(value),
        (Some(from), Some(to)) if from.widens_to(to) => Ok(value.wrap(ty.clone(), ExprKind::Convert)),
        (Some(_), None) if program.is_erased_subtype(&program.boxed(&value.ty), ty) => {
            Ok(value.clone().wrap(program.boxed(&value.ty), ExprKind::Box))
        }
        (None, None) if program.is_erased_subtype(&value.ty, ty) => Ok(value),
        _ => Err(refusal),
    }
}

/// Only the spellings that every version of JUnit reads alike.
fn parse(text: &str, prim: Prim) -> Option<Constant> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let is_decimal = matches!(unsigned, "NaN" | "Infinity")
        || unsigned.bytes().all(|byte| byte.is_ascii_digit() || b".eE+-".contains(&byte));
    Some(match prim {
        Prim::Boolean => Constant::Bool(text.to_ascii_lowercase().parse().ok()?),
        Prim::Char => {
            if let [unit] = text.encode_utf16().collect::<Vec<_>>()[..] {
                Constant::Int(unit.into())
            } else {
                return None;
            }
        }
        Prim::Float if is_decimal => Constant::Float(text.parse().ok()?),
        Prim::Double if is_decimal => Constant::Double(text.parse().ok()?),
        _ if unsigned.len() > 1 && unsigned.starts_with('0') => return None,
        Prim::Byte => Constant::Int(text.parse::<i8>().ok()?.into()),
        Prim::Short => Constant::Int(text.parse::<i16>().ok()?.into()),
        Prim::Int => Constant::Int(text.parse::<i32>().ok()?.into()),
        Prim::Long => Constant::Int(text.parse().ok()?),
        _ => return None,
    })
}
