//! The built-in functions that make one value of another.

use crate::base::limits::VALUE_SIZE;
use crate::base::problem::Problem;
use crate::base::words::plain_signs;
use crate::lang::ScriptValue;

type Made = Result<ScriptValue, Problem>;

fn items_of(value: &ScriptValue) -> Result<&[ScriptValue], Problem> {
    value.as_list().ok_or_else(|| value.type_error("a list"))
}

fn text_of(value: &ScriptValue) -> Result<&str, Problem> {
    value.as_text().ok_or_else(|| value.type_error("a text"))
}

pub fn len(value: &ScriptValue) -> Made {
    let length = value
        .length()
        .ok_or_else(|| value.type_error("a list or a text"))?;
    Ok((length as i64).into())
}

pub fn sort(list: &ScriptValue) -> Made {
    let mut items = items_of(list)?.to_vec();
    items.sort_by(ScriptValue::order);
    Ok(ScriptValue::from_iter(items))
}

pub fn reverse(value: &ScriptValue) -> Made {
    match value.as_text() {
        Some(text) => Ok(String::from_iter(text.chars().rev()).as_str().into()),
        None => Ok(items_of(value)?.iter().rev().cloned().collect()),
    }
}

pub fn join(list: &ScriptValue, between: &str) -> Made {
    let mut text = String::new();
    for (index, item) in items_of(list)?.iter().enumerate() {
        // The caller refuses a text of this size, so there is no need to make all of it.
        if text.len() > VALUE_SIZE {
            break;
        }
        text += if index == 0 { "" } else { between };
        text += &format!("{item:#}");
    }
    Ok(text.as_str().into())
}

pub fn split(text: &ScriptValue, at: &str) -> Made {
    Ok(match (text_of(text)?, at) {
        (text, "") => text.split_inclusive(|_| true).collect(),
        (text, at) => text.split(at).collect(),
    })
}

pub fn text(value: &ScriptValue) -> Made {
    Ok(format!("{value:#}").as_str().into())
}

pub fn number(value: &ScriptValue) -> Made {
    match value {
        ScriptValue::Number(_) => Ok(value.clone()),
        _ => Ok(plain_signs(text_of(value)?.trim())
            .parse::<i64>()
            .ok()
            .into()),
    }
}

pub fn map(pairs: &ScriptValue) -> Made {
    let pair = |item: &ScriptValue| match item.as_list() {
        Some([key, value]) => Ok((key.clone(), value.clone())),
        _ => Err(item.type_error("a pair, as in [\"w\", 1]")),
    };
    let pairs: Result<Vec<_>, _> = items_of(pairs)?.iter().map(pair).collect();
    pairs.map(ScriptValue::map)
}

pub fn keys(map: &ScriptValue) -> Made {
    let map = map.as_map().ok_or_else(|| map.type_error("a map"))?;
    Ok(map.keys().cloned().collect())
}
