//! Problems of Library Checker, which lie two folders below the headers that they share.

use super::*;
use serde_json::json;

const INFO: &str = r#"title = "Twice"
timelimit = 5.0
tests = [{ name = "example.in", number = 1 }, { name = "random.cpp", number = 2 }]
solutions = [{ name = "small.py", expect = "WA" }, { name = "slow.py", allow_tle = true }]
checker = "checker.py"
verifier = "verifier.py"
[params]
N_MAX = 1_000
"#;
const RANDOM: &str = r#"#include "shared.h"
#include "../params.h"
const long long concept = N_MAX; // A keyword since C++20.
int main(int argc, char** argv) { if (argc != 2) return 1; printf("%lld\n", concept - atoi(argv[1])); }
"#;
const TASK: &str = "## @{keyword.statement}\n@{lang.en}\nDouble it.\n@{lang.ja}\n二倍\n@{lang.end}\n\
                    $N \\le @{param.N_MAX}$\n@{example.example_00}\n";

fn repository() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in [
        ("info.toml", INFO),
        ("task.md", TASK),
        ("gen/example_00.in", "1\n"),
        ("gen/random.cpp", RANDOM),
        (
            "checker.py",
            "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n",
        ),
        ("verifier.py", "assert 1 <= int(input()) <= 1000\n"),
        (
            "sol/correct.cpp",
            "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }\n",
        ),
        ("sol/small.py", SMALL),
        ("sol/slow.py", RIGHT),
    ] {
        sandbox.write(&format!("all/math/twice/{name}"), text);
    }
    sandbox
}

#[test]
fn generators_parameters_and_statements_are_carried() {
    let sandbox = repository();
    let import = || sandbox.run(&["import", "all/math/twice", "--out", "twice"]);
    import().exits(2).says("common/ folder");
    sandbox.write(
        "all/common/shared.h",
        "#include <cstdio>\n#include <cstdlib>\n",
    );
    import()
        .exits(0)
        .says("(library-checker)")
        .never_says("Not carried");
    assert_eq!(
        manifest(&sandbox)["solutions"][1]["expect"],
        json!(["AC", "TLE"])
    );
    assert_eq!(
        sandbox.read("twice/statement.ja.md"),
        "## 問題文\n二倍\n$N \\le 1000$\n{{samples}}\n"
    );
    judge(&sandbox);
}
