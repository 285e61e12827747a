//! Keeping the comments of keys and values that a correction replaces.

use toml_edit::{Decor, DocumentMut, Item, RawString, TableLike, Value};

/// Every comment, from its `#`.
pub(super) fn all(document: &DocumentMut) -> Vec<String> {
    let mut found = Vec::new();
    of_item(document.as_item(), &mut found);
    of_text(Some(document.trailing()), &mut found);
    found
}

/// Puts those comments that have gone above the table `[group.name]`, or else at the end.
pub(super) fn restore(document: &mut DocumentMut, mut gone: Vec<String>, group: &str, name: &str) {
    for kept in all(document) {
        if let Some(place) = gone.iter().position(|own| *own == kept) {
            gone.remove(place);
        }
    }
    if gone.is_empty() {
        return;
    }
    let lines = gone.join("\n") + "\n";
    let table = document.get_mut(group).and_then(Item::as_table_mut);
    let table = table.and_then(|all| all.get_mut(name)?.as_table_mut());
    match table.filter(|own| !own.is_dotted() && !own.is_implicit()) {
        Some(table) => {
            let above = table.decor().prefix().and_then(RawString::as_str).unwrap_or("\n");
            let above = format!("{above}{lines}");
            table.decor_mut().set_prefix(above);
        }
        None => {
            let end = format!("{lines}{}", document.trailing().as_str().unwrap_or_default());
            document.set_trailing(end);
        }
    }
}

fn of_item(item: &Item, found: &mut Vec<String>) {
    match item {
        Item::None => {}
        Item::Value(value) => of_value(value, found),
        Item::Table(table) => {
            of_decor(table.decor(), found);
            of_keys(table, found);
        }
        Item::ArrayOfTables(tables) => {
            for table in tables {
                of_decor(table.decor(), found);
                of_keys(table, found);
            }
        }
    }
}

fn of_keys(table: &dyn TableLike, found: &mut Vec<String>) {
    for (key, item) in table.iter() {
        table.key(key).into_iter().for_each(|key| of_decor(key.leaf_decor(), found));
        of_item(item, found);
    }
}

fn of_value(value: &Value, found: &mut Vec<String>) {
    match value {
        Value::Array(list) => {
            list.iter().for_each(|own| of_value(own, found));
            of_text(Some(list.trailing()), found);
        }
        Value::InlineTable(table) => {
            of_keys(table, found);
            of_text(Some(table.trailing()), found);
        }
        _ => {}
    }
    of_decor(value.decor(), found);
}

fn of_decor(decor: &Decor, found: &mut Vec<String>) {
    of_text(decor.prefix(), found);
    of_text(decor.suffix(), found);
}

/// Such a text has only blanks and comments.
fn of_text(text: Option<&RawString>, found: &mut Vec<String>) {
    let lines = text.and_then(RawString::as_str).unwrap_or_default().lines().map(str::trim);
    found.extend(lines.filter(|line| !line.is_empty()).map(str::to_owned));
}
