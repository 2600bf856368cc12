//! Finds the rules in `src/rules` and the tables in `providers`, so that neither has to be listed anywhere.

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use heck::ToUpperCamelCase;
use toml::{Table, Value};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// The keys of a table that are read before it is known whether its rows are needed.
const IDENTITY: [&str; 8] = ["provider", "title", "apis", "translates", "hosts", "gateways", "families", "spellings"];

fn main() {
    println!("cargo::rerun-if-changed=providers");
    println!("cargo::rerun-if-changed=src/rules");
    if let Err(error) = list_rules().and_then(|()| compile_tables()) {
        error.to_string().lines().for_each(|line| println!("cargo::error={line}"));
    }
}

/// Writes `modules!`, which declares the rules of one folder, and `with_rules!`, which passes every rule to a macro.
fn list_rules() -> Fallible<()> {
    let (mut modules, mut rules) = (String::new(), String::new());
    for folder in children(Path::new("src/rules"))?.iter().filter(|path| path.is_dir()) {
        let family = stem(folder);
        writeln!(modules, "({family}) => {{")?;
        for file in children(folder)?.iter().filter(|path| has_extension(path, "rs")) {
            if fs::read_to_string(file)?.lines().any(|line| line == "rule! {") {
                let module = stem(file);
                writeln!(modules, "pub(super) mod {module};")?;
                writeln!(
                    rules,
                    "{family}::{module}::{} = {:?},",
                    module.to_upper_camel_case(),
                    module.replace('_', "-")
                )?;
            }
        }
        writeln!(modules, "}};")?;
    }
    let with_rules = format!("macro_rules! with_rules {{ ($then:ident) => {{ $then! {{\n{rules}}} }} }}");
    write("rules.rs", &format!("macro_rules! modules {{\n{modules}}}\n{with_rules}\n"))
}

/// A file of `providers`, without the keys that only the build reads.
struct Provider {
    name: String,
    description: String,
    position: i64,
    is_default: bool,
    table: Table,
}

/// Writes each table as JSON, and the list of the providers' names.
fn compile_tables() -> Fallible<()> {
    let (mut common, mut providers) = (Table::new(), Vec::new());
    for file in children(Path::new("providers"))?.iter().filter(|path| has_extension(path, "toml")) {
        let located = |error: &dyn Error| format!("{}: {error}", file.display());
        let table: Table = fs::read_to_string(file)?.parse().map_err(|error| located(&error))?;
        match stem(file).as_str() {
            "common" => common = table,
            name => providers.push(Provider::new(name, table).map_err(|error| located(&*error))?),
        }
    }
    providers.sort_by_key(|provider| provider.position);

    let mut names = String::new();
    for provider in &providers {
        provider.check_bases(&providers, &[])?;
        let Provider { name, description, .. } = provider;
        writeln!(names, "#[doc = {description:?}] {} = {name:?},", name.to_upper_camel_case())?;
    }
    let defaults = providers.iter().filter(|provider| provider.is_default);
    let defaults: Vec<String> = defaults.map(|provider| provider.name.to_upper_camel_case()).collect();
    write("providers.rs", &format!("providers! {{ all: [\n{names}], default: [{}] }}", defaults.join(", ")))?;

    let texts = |cut: fn(&Table) -> Table| -> Fallible<Vec<String>> {
        providers.iter().map(|provider| Ok(serde_json::to_string(&cut(&provider.table))?)).collect()
    };
    let edition = |cut: fn(&Table) -> Table| -> Fallible<String> {
        Ok(format!("Edition::new({:?}, {:?})", serde_json::to_string(&cut(&common))?, texts(cut)?))
    };
    write("identities.rs", &format!("{:?}", texts(identity)?))?;
    write("bare.rs", &edition(without_citations)?)?;
    write("cited.rs", &edition(Table::clone)?)
}

fn identity(table: &Table) -> Table {
    table.clone().into_iter().filter(|(key, _)| IDENTITY.contains(&key.as_str())).collect()
}

fn without_citations(table: &Table) -> Table {
    let mut bare = table.clone();
    bare.remove("evidence");
    for key in ["rows", "changes"] {
        let entries = bare.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten();
        for entry in entries.filter_map(Value::as_table_mut) {
            entry.retain(|key, _| !matches!(key, "evidence" | "says"));
        }
    }
    bare
}

impl Provider {
    fn new(name: &str, mut table: Table) -> Fallible<Self> {
        if table.get("provider").and_then(Value::as_str) != Some(name) {
            return Err(format!("`provider` has to be {name:?}, as the file is named").into());
        }
        if let Some(key) = ["title", "description", "apis"].into_iter().find(|key| !table.contains_key(*key)) {
            return Err(format!("`{key}` is missing").into());
        }
        Ok(Self {
            name: name.to_owned(),
            description: table["description"].clone().try_into()?,
            position: table.remove("position").map_or(Ok(i64::MAX), Value::try_into)?,
            is_default: table.remove("default").map_or(Ok(false), Value::try_into)?,
            table,
        })
    }

    /// Refuses a table that takes rows from itself, directly or through others.
    fn check_bases(&self, providers: &[Self], heirs: &[&str]) -> Fallible<()> {
        let chain = [heirs, &[&self.name]].concat();
        if heirs.contains(&self.name.as_str()) {
            return Err(format!("providers/{}.toml takes its own rows: {}", self.name, chain.join(", ")).into());
        }
        let makers = self.table.get("makers").and_then(Value::as_array).into_iter().flatten();
        let bases = makers.filter_map(|maker| maker.get("provider")).chain(self.table.get("extends"));
        bases
            .filter_map(|base| providers.iter().find(|provider| base.as_str() == Some(&provider.name)))
            .try_for_each(|base| base.check_bases(providers, &chain))
    }
}

fn children(folder: &Path) -> Fallible<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Fallible<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension == wanted)
}

fn write(name: &str, content: &str) -> Fallible<()> {
    Ok(fs::write(Path::new(&std::env::var("OUT_DIR")?).join(name), content)?)
}
