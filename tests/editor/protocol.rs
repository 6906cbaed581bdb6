//! Each feature of the server, on unsaved text.

use serde_json::Value;

use crate::client::Client;
use crate::common::write;
use crate::stock;

const SPEC: &str = "library-specs/shop/Stock.jml";
const HINTS: &str = "library-specs/shop/Stock.hints.jml";
const SOURCE: &str = "library-src/shop/Stock.java";
const TEST: &str = "conformance-tests/shop/StockTest.java";
const WEAK: &str = r"wanted <= \old(count) ==> \result == wanted";

fn opened(flags: &[&str], paths: &[&str]) -> Client {
    let mut client = Client::start(stock(), flags);
    paths.iter().for_each(|it| client.open(it));
    client
}

fn strings(list: &Value, key: &str) -> Vec<String> {
    list.as_array().into_iter().flatten().map(|it| it[key].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_failing_assertion_points_to_the_clause_to_blame() {
    let mut client = opened(&[], &[SPEC]);
    let blame = client.diagnostic(TEST, "unproved")["relatedInformation"][0].clone();
    assert!(
        blame["location"]["uri"] == client.uri(SPEC) && blame["message"].as_str().unwrap().contains("Stock#take(int)"),
        "{blame}"
    );
    let lenses = client.lenses(SPEC);
    assert_eq!([&lenses[0], &lenses[3]], ["utility 66% (2/3) · correct", "proved · 1 test rests on it"]);
    assert_eq!(client.end(), Some(0));
}

#[test]
fn a_refuted_clause_shows_its_counterexample_until_the_source_agrees() {
    let mut client = opened(&[], &[SPEC, SOURCE]);
    client.edit(SOURCE, "return taken;", "return taken == 3 ? 4 : taken;");
    assert!(client.diagnostic(SPEC, "refuted")["message"].as_str().unwrap().contains("wanted: "));
    assert!(client.lenses(SPEC)[0].ends_with("refuted"));
    client.edit(SOURCE, "taken == 3 ? 4 : ", "");
    assert!(client.lenses(SPEC)[0].ends_with("correct"));
}

#[test]
fn mistakes_have_their_columns_in_utf16_and_a_fix() {
    let mut client = opened(&[], &[SPEC, TEST]);
    client.edit(SPEC, WEAK, "\"😀\" != null && wantid > 0");
    assert_eq!(client.diagnostic(SPEC, "resolution")["range"]["start"], client.position(SPEC, "|wantid"));
    let fix = client.ask("codeAction", SPEC, "|wantid")[0]["edit"]["changes"][client.uri(SPEC)][0].clone();
    assert!(fix["newText"] == "wanted" && fix["range"]["end"] == client.position(SPEC, "wantid|"), "{fix}");
    client.edit(SPEC, "wantid > 0", "wanted >");
    client.diagnostic(SPEC, "syntax");
    client.edit(SPEC, "\"😀\" != null && wanted >", "wanted == wanted");
    client.diagnostic(SPEC, "always-true");
    client.edit(TEST, "stock.take(2)", "stock.tak(2)");
    client.diagnostic(TEST, "resolution");
}

#[test]
fn hover_has_the_inherited_cases_and_definition_leads_into_a_bundled_spec() {
    let mut client = opened(&[], &[TEST]);
    client.edit(TEST, "Stock stock =", "new java.util.Stack<String>().size(); Stock stock =");
    let hover = client.ask("hover", TEST, ".si|ze()")["contents"]["value"].to_string();
    assert!(hover.contains("inherited from") && hover.contains("items.length"), "{hover}");
    let place = client.ask("definition", TEST, ".si|ze()")[0].clone();
    let path = url::Url::parse(place["uri"].as_str().unwrap()).unwrap().to_file_path().unwrap();
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(text.lines().nth(place["range"]["start"]["line"].as_u64().unwrap() as usize).unwrap().contains("size()"));
    assert!(client.ask("hover", TEST, "sto|ck.take").is_null());
}

#[test]
fn a_declaration_leads_to_the_others_unless_the_author_is_blind() {
    for (flags, others) in [(&[][..], &[SOURCE, HINTS][..]), (&["--blind"], &[])] {
        let folder = stock();
        write(folder.path(), HINTS, "package shop; class Stock { }");
        let mut client = Client::start(folder, flags);
        client.open(SPEC);
        let expected: Vec<String> = others.iter().map(|it| client.uri(it)).collect();
        assert_eq!(strings(&client.ask("definition", SPEC, "class St|ock"), "uri"), expected);
        assert_eq!(strings(&client.ask("definition", SPEC, "ta|ke(int"), "uri"), expected[..others.len().min(1)]);
    }
}

#[test]
fn a_blind_author_gets_no_inference() {
    let mut client = opened(&["--blind"], &[TEST]);
    client.diagnostic(TEST, "unproved");
    assert_eq!(client.ask("codeAction", TEST, "|take(8)"), serde_json::json!([]));
    let command = serde_json::json!({ "command": "fctd.infer", "arguments": ["shop.Stock"] });
    assert!(client.request("workspace/executeCommand", command).unwrap_err().contains("--blind"));
}

#[test]
fn completion_has_keywords_names_and_members() {
    let mut client = opened(&[], &[SPEC]);
    client.edit(SPEC, WEAK, "wa && Integer.MA");
    let names = strings(&client.ask("completion", SPEC, "wa| &&"), "label");
    assert!(["wanted", "count", "\\result", "\\old"].iter().all(|it| names.contains(&it.to_string())), "{names:?}");
    let members = strings(&client.ask("completion", SPEC, "Integer.MA|"), "label");
    assert!(members.contains(&"MAX_VALUE".to_owned()) && !members.contains(&"wanted".to_owned()));
    assert_eq!(client.ask("completion", SPEC, "pack|age"), serde_json::json!([]));
}

#[test]
fn a_class_with_no_spec_can_have_one_drafted_or_inferred() {
    let folder = stock();
    std::fs::remove_file(folder.path().join(SPEC)).unwrap();
    let mut client = Client::start(folder, &[]);
    client.open(SOURCE);
    let actions = client.ask("codeAction", SOURCE, "class |Stock");
    for (action, part) in actions.as_array().unwrap().iter().zip(["represents theCount = count;", "ensures (* TODO"]) {
        client.request("workspace/executeCommand", action["command"].clone()).unwrap();
        assert!(client.told["workspace/applyEdit"].to_string().contains(part), "{:?}", client.told);
    }
    assert!(actions[1].is_object() && !client.folder.path().join(SPEC).exists());
}

#[test]
fn a_mistake_in_the_settings_is_shown_and_can_be_mended() {
    let folder = stock();
    write(folder.path(), "fctd.toml", "test = 'x'");
    let mut client = Client::start(folder, &[]);
    client.open(TEST);
    assert!(client.ask("hover", TEST, "|take(8)").is_null());
    assert!(client.told["window/showMessage"].to_string().contains("fctd.toml:1"));
    write(client.folder.path(), "fctd.toml", "");
    client.diagnostic(TEST, "unproved");
}
