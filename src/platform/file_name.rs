//! Names that a file may have on every system, of which Windows is the strictest.

/// `name` itself if it is one, and else the like of it.
pub fn portable_name(name: &str) -> String {
    let mut name = name.replace(|c: char| c.is_control() || r#"<>:"/\|?*"#.contains(c), "-");
    if name.ends_with(['.', ' ']) {
        name.push('-');
    }
    let stem = name.split('.').next().unwrap_or_default();
    if is_a_device(&stem.trim_end_matches(' ').to_ascii_uppercase()) {
        name.insert(stem.len(), '-');
    }
    name
}

fn is_a_device(stem: &str) -> bool {
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT")).and_then(|number| number.parse().ok());
    matches!(port, Some('0'..='9' | '¹' | '²' | '³'))
        || ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&stem)
}

#[cfg(test)]
mod tests {
    use super::portable_name;

    #[test]
    fn a_name_changes_only_if_windows_forbids_it() {
        for name in ["console.toml", "com10.toml", "a.con", ".toml", "日の出 2.toml"] {
            assert_eq!(portable_name(name), name);
        }
        let forbidden = ["con.toml", "NUL", "Com¹ .a.b", "lpt9.toml", "a:b?.toml", "end.", "end ", "a\\b\n"];
        let mended = ["con-.toml", "NUL-", "Com¹ -.a.b", "lpt9-.toml", "a-b-.toml", "end.-", "end -", "a-b-"];
        assert_eq!(forbidden.map(portable_name), mended);
        assert_eq!(mended.map(portable_name), mended);
    }
}
