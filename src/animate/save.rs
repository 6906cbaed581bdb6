//! A run as a JUnit 5 test.

use std::path::PathBuf;

use super::{Refusal, Reply, Session};
use crate::model::Type;
use crate::runtime::MARK;

impl Session<'_> {
    fn body(&self) -> Result<Vec<String>, Refusal> {
        let (run, at) = (self.now(), self.place_of(""));
        let (animation, values) = run.animation.picked(at).map_err(|it| it.message)?;
        if run.steps.is_empty() || values.contains(&None) {
            let why = if run.steps.is_empty() {
                "there is no call yet"
            } else {
                "an unknown object has no Java expression; build it with `new`"
            };
            return Err(why.to_owned());
        }
        let name = |ty: &Type| self.program.show_qualified(ty);
        let (statements, mut lines, mut declared) =
            (run.statements(Some(&values), &|ty| format!("({}) ", name(ty))), Vec::new(), Vec::new());
        for ((step, mut text), result) in run.steps.iter().zip(statements).zip(animation.results(at)) {
            if let Some(variable) = step.variable.as_ref().filter(|_| step.thrown.is_none()) {
                if declared.contains(&variable) {
                    return Err(format!("`{variable}` is declared twice, which Java does not allow"));
                }
                declared.push(variable);
            }
            text = if step.is_statement || result.is_some() {
                text
            } else {
                format!("Object unused{} = {text}", lines.len())
            };
            lines.extend(match (&step.thrown, result, &step.variable) {
                (Some(ty), ..) => {
                    let expected = format!("    fail(\"expected {}\");", self.program.show(ty));
                    vec![
                        "try {".to_owned(),
                        format!("    {text};"),
                        expected,
                        format!("}} catch ({} expected) {{", name(ty)),
                        "}".to_owned(),
                    ]
                }
                (_, Some(value), Some(variable)) => {
                    vec![format!("{text};"), format!("assertEquals((Object) ({value}), {variable});")]
                }
                (_, Some(value), None) => vec![format!("assertEquals((Object) ({value}), {text});")],
                (_, None, _) => vec![format!("{text};")],
            });
        }
        Ok(lines)
    }

    pub(super) fn save(&self, path: PathBuf) -> Result<Reply, Refusal> {
        let is_name =
            |it: &&str| it.starts_with(char::is_alphabetic) && it.chars().all(|c| c.is_alphanumeric() || c == '_');
        let name = path.file_name().and_then(|it| it.to_str()?.strip_suffix(".java")).filter(is_name);
        let (name, class) = (
            name.ok_or("name the file after a Java class, as in `PurseRunTest.java`")?,
            self.program.class(self.class),
        );
        let mut text = match &*class.package {
            "" => String::new(),
            // No test may join a package of the JDK's.
            package if package.starts_with("java.") => format!("import {package}.*;\n"),
            package => format!("package {package};\n\n"),
        };
        text.extend((!class.package.is_empty()).then(|| format!("import static {}.*;\n", class.name)));
        let imports = class.active_spec().into_iter().flat_map(|it| &it.unit.imports);
        for import in imports.filter(|it| !it.path.starts_with("fctd.") && !it.path.starts_with("org.jmlspecs")) {
            let (kind, rest) =
                (if import.is_static { "static " } else { "" }, if import.on_demand { ".*" } else { "" });
            text += &format!("import {kind}{}{rest};\n", import.path);
        }
        let body: String = self.body()?.iter().map(|it| format!("        {it}\n")).collect();
        text += &format!(
            "import static org.junit.jupiter.api.Assertions.*;\n\nimport org.junit.jupiter.api.Tag;\nimport org.junit.jupiter.api.Test;\n\n\
             /** Made by fctd from the spec. With its tag, it counts toward no utility. */\n{MARK}\nclass {name} {{\n    \
             @Test\n    void run() throws Throwable {{\n{body}    }}\n}}\n"
        );
        Ok(Reply { file: Some((path.clone(), text)), ..format!("wrote {}\n", path.display()).into() })
    }
}
