//! `coverage`, `lint` and `animate`.

mod animate;
#[path = "../common/mod.rs"]
mod common;
mod coverage;
mod lint;
#[cfg(unix)]
mod terminal;

use tempfile::TempDir;

const WALLET: &str = include_str!("purse/library-specs/card/Wallet.jml");

/// The purse, with a test for each body. Each has a new wallet `w`.
fn purse(bodies: &[&str]) -> TempDir {
    let method = |(at, body)| format!("@Test public void t{at}() {{ Wallet w = new Wallet(); {body} }}\n");
    let tests: String = bodies.iter().enumerate().map(method).collect();
    let tests = format!(
        "package card;\nimport static org.junit.Assert.*;\nimport org.junit.Test;\npublic class WalletTest {{\n{tests}}}"
    );
    common::project(&[("library-specs/card/Wallet.jml", WALLET), ("conformance-tests/card/WalletTest.java", &tests)])
}

/// A project whose only spec is the class `A` with these members.
fn class(members: &str) -> TempDir {
    common::project(&[("library-specs/A.jml", &format!("public class A {{\n{members}\n}}\n"))])
}
