//! Statements.

use super::{Ending, Exit, Frame, Walk, Walker};
use crate::infer::sym::Sym;
use crate::ir::{Catch, Stmt};

impl<'a> Walker<'a> {
    pub(super) fn exec(&mut self, stmt: &'a Stmt) -> Walk<()> {
        match stmt {
            Stmt::Expr(it) => self.eval(it).map(drop),
            Stmt::Block(all) => all.iter().try_for_each(|it| self.exec(it)),
            Stmt::If(condition, then, otherwise) => {
                let (test, arm) = (self.eval(condition)?, |it| move |walker: &mut Self| walker.exec_void(it));
                self.branch(&test, arm(&**then), arm(&**otherwise)).map(drop)
            }
            Stmt::Loop(trips) => {
                self.spend(trips.span)?;
                let (base, through) = (self.exits.len(), self.run_loop(trips));
                self.catch(base, &Ending::Done, Err(through)).map(drop)
            }
            Stmt::Labeled(label, body) => {
                let (base, through) = (self.exits.len(), self.exec_void(body));
                self.catch(base, &Ending::Break(*label), through).map(drop)
            }
            Stmt::Break(label) => Err(self.leave(Ending::Break(*label), self.void())),
            Stmt::Return(value) => {
                let value = value.as_ref().map_or(Ok(self.void()), |it| self.eval(it))?;
                Err(self.leave(Ending::Return, value))
            }
            Stmt::Throw(value) => {
                let around = std::mem::replace(&mut self.in_message, true);
                let exception = self.eval(value);
                self.in_message = around;
                let exception = exception?;
                self.non_null(&exception)?;
                let is_closer = self.program.is_erased_subtype(&exception.ty, &value.ty);
                let ty = self.program.erasure(if is_closer { &exception.ty } else { &value.ty });
                Err(self.leave(Ending::Throw(vec![ty]), exception))
            }
            Stmt::Try(body, catches) => self.try_catch(body, catches),
            Stmt::Finally(body, finally) => self.try_finally(body, finally),
            Stmt::Assert(condition) => {
                let holds = self.eval(condition)?;
                self.unless(&holds, |walker| Err(walker.lose("an `assert` may fail")))
            }
            Stmt::Fail(_, message) => Err(self.lose(message)),
            Stmt::SpecAssert(_) | Stmt::Assume(_) | Stmt::Ghost(..) => Ok(()),
            Stmt::InitializeFields(class, _) => match self.flow.code.initializer(*class, false) {
                Ok(body) => self.in_frame(self.this(), vec![None; body.slots as usize], |it| it.exec(&body.code)),
                Err(problem) => Err(self.lose(&problem.message)),
            },
        }
    }

    fn exec_void(&mut self, stmt: &'a Stmt) -> Walk<Sym> {
        self.exec(stmt).map(|()| self.void())
    }

    /// Runs other code, with variables of its own.
    pub(super) fn in_frame<T>(
        &mut self,
        this: Option<Sym>,
        locals: Vec<Option<Sym>>,
        run: impl FnOnce(&mut Self) -> Walk<T>,
    ) -> Walk<T> {
        let frame = std::mem::replace(&mut self.frame, Frame { this, own: None, old: None });
        let (locals, base) = (std::mem::replace(&mut self.state.locals, locals), self.exits.len());
        let value = run(self);
        self.exits[base..].iter_mut().for_each(|it| it.state.locals.clone_from(&locals));
        (self.frame, self.state.locals) = (frame, locals);
        value
    }

    /// Gives what the code returns.
    pub(super) fn run_code(&mut self, this: Option<Sym>, locals: Vec<Option<Sym>>, code: &'a Stmt) -> Walk<Sym> {
        self.in_frame(this, locals, |walker| {
            let (base, through) = (walker.exits.len(), walker.exec_void(code));
            walker.catch(base, &Ending::Return, through)
        })
    }

    fn try_catch(&mut self, body: &'a Stmt, catches: &'a [Catch]) -> Walk<()> {
        let (program, base) = (self.program, self.exits.len());
        let mut live: Vec<_> =
            self.exec_void(body).ok().map(|it| (std::mem::take(&mut self.state), it)).into_iter().collect();
        let mut taken = vec![Vec::new(); catches.len()];
        for exit in self.exits.split_off(base) {
            let Ending::Throw(types) = &exit.ending else {
                self.exits.push(exit);
                continue;
            };
            let meets =
                |catch: &Catch| types.iter().any(|ty| catch.types.iter().any(|it| !program.are_disjoint(ty, it)));
            let covers =
                |catch: &Catch| types.iter().all(|ty| catch.types.iter().any(|it| program.is_erased_subtype(ty, it)));
            match catches.iter().position(meets) {
                Some(at) if covers(&catches[at]) => taken[at].push((exit.state, exit.value)),
                Some(_) => {
                    self.exits.push(Exit { ending: Ending::Lost("a `catch` may or may not apply".into()), ..exit })
                }
                None => self.exits.push(exit),
            }
        }
        for (catch, paths) in catches.iter().zip(taken) {
            let handled = self.join(paths).and_then(|exception| {
                self.state.locals[catch.slot as usize] = Some(exception);
                self.exec_void(&catch.body)
            });
            live.extend(handled.ok().map(|it| (std::mem::take(&mut self.state), it)));
        }
        self.join(live).map(drop)
    }

    fn try_finally(&mut self, body: &'a Stmt, finally: &'a Stmt) -> Walk<()> {
        let base = self.exits.len();
        let through = self.exec(body).map(|()| std::mem::take(&mut self.state));
        for Exit { ending, state, value } in self.exits.split_off(base) {
            self.state = state;
            if matches!(ending, Ending::Lost(_)) || self.exec(finally).is_ok() {
                self.leave(ending, value);
            }
        }
        self.state = through?;
        self.exec(finally)
    }
}
