//! What the targets in `fuzz/` call. Only cargo-fuzz builds this.

use std::sync::{Arc, LazyLock, Mutex};

use crate::lower::{Code, Prompt};
use crate::model::{ClassId, Depth, Inputs, Program, Side, Workspace};
use crate::snapshot::{Role, Snapshot, Span};

/// A workspace keeps every file that it has seen, so it serves only this many inputs.
const INPUTS_PER_WORKSPACE: usize = 200;

/// Runs `work` on a stack as large as the product's, with each class that the text declares.
fn with_classes(text: &str, role: Role, work: impl Fn(&Code, ClassId) + Sync) {
    static THREAD: LazyLock<rayon::ThreadPool> = LazyLock::new(|| {
        rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(crate::cli::jobs::STACK_BYTES).build().unwrap()
    });
    static SHARED: LazyLock<Mutex<(usize, Arc<Workspace>)>> = LazyLock::new(Mutex::default);
    let mut shared = SHARED.lock().unwrap();
    shared.0 += 1;
    if shared.0.is_multiple_of(INPUTS_PER_WORKSPACE) {
        shared.1 = Arc::default();
    }
    let (number, workspace) = shared.clone();
    THREAD.install(|| {
        let mut snapshot = Snapshot::new(workspace.store.clone(), None);
        snapshot.add_bundled_specs().unwrap();
        snapshot.add_built_in(&format!("{number}/Input.java"), text, role).unwrap();
        let inputs = Arc::new(Inputs::new(workspace, snapshot, true));
        let program = Program::new(&inputs, Depth::Specs);
        let code = Code::new(&program);
        let names = inputs.class_names(|it| inputs.role(it) == role);
        let mut classes: Vec<ClassId> = names.into_iter().filter_map(|it| program.top_level(it)).collect();
        while let Some(class) = classes.pop() {
            work(&code, class);
            classes.extend(program.member_classes(class));
        }
    });
}

pub fn jml(text: &str) {
    with_classes(text, Role::Spec, |code, class| drop(crate::measure::mistakes_in_spec(code, class)));
}

pub fn java(text: &str) {
    with_classes(text, Role::Test, |code, class| {
        code.program.methods(class).for_each(|(id, _)| _ = code.body(id));
        let _ = [true, false].map(|is_static| code.initializer(class, is_static));
    });
}

pub fn schema(text: &str) {
    let _ = (crate::syntax::schema::unfold(text), crate::syntax::schema::values(text));
}

pub fn animator(text: &str) {
    let spec = "public class A { public int n; public int[] all; public A(); public int f(int a, String b); }";
    with_classes(spec, Role::Spec, |code, class| {
        let mut prompt = Prompt::new(code.program.scope(class, Side::Spec).unwrap());
        for line in text.lines() {
            let place = Span { file: code.program.snapshot().add_text("", line), start: 0, end: line.len() as u32 };
            let typed = crate::syntax::typed_statement(line, place);
            if let Ok((_, next)) =
                typed.and_then(|(written, unknowns)| prompt.line(code, &written, unknowns.len(), None))
            {
                prompt = next;
            }
        }
    });
}
