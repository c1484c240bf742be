//! Adds a test to the text of a manifest, and keeps its comments and order.

use toml_edit::{Array, DocumentMut, Item, Table, Value, value};

/// TOML has two spellings for a list of tables, and a manifest may use either at both levels.
pub(super) fn append(manifest: &mut DocumentMut, group: &str, test: &[(&str, &str)]) -> Option<()> {
    let groups = manifest.get_mut("groups")?;
    let count = (0..).find(|&index| groups.get(index).is_none())?;
    let name_at = |index: usize| groups.get(index)?.get("name")?.as_str();
    let index = (0..count).find(|&index| name_at(index) == Some(group));
    if index.is_none() {
        let fields = [
            ("name", value(group)),
            ("about", value("Found by search")),
            ("tests", value(Array::new())),
        ];
        push(groups, Table::from_iter(fields))?;
    }
    let tests = groups.get_mut(index.unwrap_or(count))?.get_mut("tests")?;
    let fields = test.iter().map(|&(key, text)| (key, value(text)));
    push(tests, fields.collect())
}

fn push(list: &mut Item, table: Table) -> Option<()> {
    if let Some(tables) = list.as_array_of_tables_mut() {
        tables.push(table);
        return Some(());
    }
    let array = list.as_array_mut()?;
    // A comment after the last element stays on its line.
    let mut tail = array.trailing().as_str().unwrap_or_default().to_owned();
    if let Some(last) = array.iter_mut().last().map(Value::decor_mut) {
        let suffix = last.suffix().and_then(|it| it.as_str());
        tail.insert_str(0, suffix.unwrap_or_default());
        last.set_suffix("");
    }
    let entry = Value::from(table.into_inline_table());
    array.push_formatted(entry.decorated(format!("{}\n  ", tail.trim_end()), ""));
    array.set_trailing_comma(true);
    array.set_trailing("\n");
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn appended(text: &str, group: &str) -> String {
        let mut manifest = text.parse().unwrap();
        let test = [("file", "b.in"), ("about", "say \"hi\"")];
        append(&mut manifest, group, &test).unwrap();
        manifest.to_string()
    }

    #[test]
    fn comments_stay_where_they_were() {
        let text = "# top\n[[groups]]\nname = \"g\" # why\ntests = [\n  { file = \"a.in\" }, # first\n]\n\n[limits]\ntime = 1\n";
        let expected = text.replace(
            "# first\n",
            "# first\n  { file = \"b.in\", about = 'say \"hi\"' },\n",
        );
        assert_eq!(appended(text, "g"), expected);
    }

    #[test]
    fn every_spelling_of_a_list_takes_a_test() {
        for text in [
            "groups = [{ name = \"g\", tests = [{ file = \"a.in\" }] }]\n",
            "[[groups]]\nname = \"g\"\n[[groups.tests]]\nfile = \"a.in\"\n[limits]\ntime = 1\n",
        ] {
            for (group, index, position) in [("g", 0, 1), ("new", 1, 0)] {
                let parsed: toml::Table = appended(text, group).parse().unwrap();
                assert_eq!(
                    parsed["groups"][index]["tests"][position]["file"].as_str(),
                    Some("b.in"),
                    "{text}"
                );
            }
        }
    }
}
