//! Reads the crate's source for every path that it names, however that is written. Test code is left out.

use std::collections::BTreeMap;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

/// The crate's own begin with `crate`.
pub type Name = Vec<String>;

#[derive(Default)]
pub struct Module {
    name: Name,
    children: Vec<String>,
    /// What each name that it imports stands for.
    imports: BTreeMap<String, Name>,
    /// All that it names, but for what it only exports again.
    pub uses: Vec<Name>,
}

fn is_for_tests(attributes: &[syn::Attribute]) -> bool {
    let is_test = |list: &syn::MetaList| list.path.is_ident("cfg") && list.tokens.to_string() == "test";
    attributes.iter().any(|attribute| attribute.meta.require_list().is_ok_and(is_test))
}

impl Module {
    pub fn read(name: Name, text: &str) -> Self {
        let (file, mut module) = (syn::parse_file(text).expect("it compiles"), Self { name, ..Self::default() });
        module.children.extend(file.items.iter().filter_map(|item| match item {
            syn::Item::Mod(child) if child.content.is_none() && !is_for_tests(&child.attrs) => {
                Some(child.ident.to_string())
            }
            _ => None,
        }));
        module.visit_file(&file);
        module.uses = module.uses.iter().map(|name| module.expanded(name)).collect();
        module
    }

    fn absolute(&self, name: &[String]) -> Name {
        let ups = name.iter().take_while(|part| *part == "super").count();
        let is_relative = ups > 0 || name[0] == "self" || self.children.contains(&name[0]);
        let start = &self.name[..if is_relative { self.name.len() - ups } else { 0 }];
        start.iter().chain(name[ups..].iter().filter(|part| *part != "self")).cloned().collect()
    }

    fn expanded(&self, name: &[String]) -> Name {
        self.imports.get(&name[0]).map_or_else(|| self.absolute(name), |import| [import, &name[1..]].concat())
    }

    fn import(&mut self, prefix: Name, tree: &syn::UseTree, is_export: bool) {
        let then = |part: &dyn ToString| [prefix.clone(), vec![part.to_string()]].concat();
        let (name, alias) = match tree {
            syn::UseTree::Path(path) => return self.import(then(&path.ident), &path.tree, is_export),
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(prefix.clone(), tree, is_export));
            }
            syn::UseTree::Name(name) => (then(&name.ident), None),
            syn::UseTree::Rename(rename) => (then(&rename.ident), Some(rename.rename.to_string())),
            syn::UseTree::Glob(_) => (then(&"*"), None),
        };
        let name = self.absolute(&name);
        self.imports.insert(alias.unwrap_or_else(|| name[name.len() - 1].clone()), name.clone());
        // Within the crate, an export from a child is no use of it.
        self.uses.extend((!is_export || !name.starts_with(&self.name)).then_some(name));
    }

    /// A macro's arguments are not parsed, so its paths are found as words with colons between.
    fn scan(&mut self, tokens: TokenStream) {
        let (mut name, mut colons) = (Name::new(), 0);
        for token in tokens.into_iter().map(Some).chain([None]) {
            match token {
                Some(TokenTree::Punct(mark)) if mark.as_char() == ':' => colons += 1,
                token => {
                    if std::mem::take(&mut colons) != 2 || !matches!(token, Some(TokenTree::Ident(_))) {
                        self.uses.extend(Some(std::mem::take(&mut name)).filter(|name| name.len() > 1));
                    }
                    match token {
                        Some(TokenTree::Ident(word)) => name.push(word.to_string()),
                        Some(TokenTree::Group(group)) => self.scan(group.stream()),
                        _ => {}
                    }
                }
            }
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &syn::Item) {
        use syn::Item::{Fn, Impl, Mod, Use};
        match item {
            Mod(syn::ItemMod { attrs, .. })
            | Fn(syn::ItemFn { attrs, .. })
            | Impl(syn::ItemImpl { attrs, .. })
            | Use(syn::ItemUse { attrs, .. })
                if is_for_tests(attrs) => {}
            Use(item) => self.import(Name::new(), &item.tree, !matches!(item.vis, syn::Visibility::Inherited)),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        if !is_for_tests(&method.attrs) {
            visit::visit_impl_item_fn(self, method);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let name: Name = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        self.uses.extend((name.len() > 1).then_some(name));
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.scan(call.tokens.clone());
        visit::visit_macro(self, call);
    }
}

/// Each file's module, by its name.
pub struct Source(pub BTreeMap<Name, Module>);

impl Source {
    pub fn of_the_crate() -> Self {
        let (folder, mut modules) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), BTreeMap::new());
        let mut waiting = vec![vec!["crate".to_owned()]];
        while let Some(name) = waiting.pop() {
            let stem = folder.join(name[1..].join("/"));
            // One whose file depends on the target has none of these names.
            let files = [stem.with_extension("rs"), stem.join("mod.rs"), stem.join("lib.rs")];
            let text = files.iter().find_map(|file| std::fs::read_to_string(file).ok()).unwrap_or_default();
            let module = Module::read(name.clone(), &text);
            waiting.extend(module.children.iter().map(|child| [name.clone(), vec![child.clone()]].concat()));
            modules.insert(name, module);
        }
        Self(modules)
    }

    /// The module in whose file the item is written, through any imports and exports.
    pub fn home_of(&self, item: &[String]) -> Option<&Name> {
        let (name, module) = (1..=item.len()).rev().find_map(|length| self.0.get_key_value(&item[..length]))?;
        match item.get(name.len()).and_then(|next| module.imports.get(next)) {
            Some(import) => self.home_of(&[import, &item[name.len() + 1..]].concat()),
            None => Some(name),
        }
    }
}
