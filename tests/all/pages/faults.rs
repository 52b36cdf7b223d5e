//! Faults that are planted in right pages.

use super::{mark, names, with_page};

/// How many tests a fault may cost beside those that name it.
const FEW: usize = 3;

struct Fault {
    page: &'static str,
    file: &'static str,
    right: &'static str,
    wrong: &'static str,
    /// The words by which tests name it. Every test that has any of them has to fail.
    named_by: &'static [&'static str],
}

const fn in_rules(
    page: &'static str,
    right: &'static str,
    wrong: &'static str,
    named_by: &'static [&'static str],
) -> Fault {
    Fault {
        page,
        file: "rules.js",
        right,
        wrong,
        named_by,
    }
}

const fn in_page(
    page: &'static str,
    right: &'static str,
    wrong: &'static str,
    named_by: &'static [&'static str],
) -> Fault {
    Fault {
        page,
        file: "game.html",
        right,
        wrong,
        named_by,
    }
}

#[rustfmt::skip]
const FAULTS: [Fault; 31] = [
    in_page("letters", "letter: \"Invalid key: type a, m, r or u.\",", "", &["another letter"]),
    in_page("letters", "game.all(\"m\").length", "game.all(\"m\").length + game.all(\"*\").length", &["activated mine no longer counts"]),
    in_page("letters", "td.active { color: red; font-weight: bold; }", "", &["looks unlike"]),
    in_rules("letters", "const offered = mines.length ? mines : free;", "const offered = free;", &["next to an inactive mine", "robot takes the last mine"]),
    in_rules("letters", "if (!replaces && letter === \"u\" && this.ship !== null) return \"second\";", "if (letter === \"u\" && this.ship !== null) return void (this.things[cell] = \"u\");", &["only one user's ship"]),
    in_rules("colours", "if (this.ship === null) return \"ship\";", "if (this.ship === null) return void (this.stage = \"end\");", &["starting without"]),
    in_rules("boxes", "this.round += 1", "this.round += 0", &["round goes up"]),
    in_rules("asking", "this.round = 1;", "this.round = 0;", &["round 1", "round goes up"]),
    in_page("letters", " | Robots: ${game.all(\"r\").length}", "", &["number of robots", "destroyed robot no longer"]),
    in_rules("letters", "w: [-1, 0], a: [0, -1], s: [1, 0]", "w: [1, 0], a: [0, -1], s: [-1, 0]", &["w moves", "s moves"]),
    in_rules("letters", "if (this.things[to] === \"r\") this.isWrecked", "if (this.things[to] === \"r\" || this.things[to] === \"*\") this.isWrecked", &["return to an active mine"]),
    in_rules("letters", "(this.things[cell] || cell === this.ship)) return \"occupied\";", "this.things[cell]) return \"occupied\";\n    if (cell === this.ship) return void (this.things[cell] = letter);", &["shares a cell"]),
    in_page("letters", "Inactive mines: ${game.all(\"m\").length} | Robots: ${game.all(\"r\").length}", "Inactive mines: ${game.all(\"r\").length} | Robots: ${game.all(\"m\").length}", &["number of inactive mines", "number of robots", "activated mine no longer", "robot took no longer"]),
    in_page("letters", "edge: \"You cannot leave the grid.\",", "", &["off the grid"]),
    in_rules("asking", "if (this.things[to] === \"a\") return \"asteroid\";", "", &["into an asteroid"]),
    in_page("letters", "if (!error) game.moveRobots();", "game.moveRobots();", &["does not end the turn", "does not count as a round"]),
    in_rules("colours", "if (this.things[to] === \"r\") this.isWrecked = true;", "if (this.things[to] === \"r\") this.things[to] = \"\";", &["moving onto a robot"]),
    in_rules("letters", "for (const other of around(to)) if", "for (const other of [to - 1, to + 1, to - 10, to + 10]) if", &["all the robots around it"]),
    in_rules("letters", "safe.length ? safe : offered", "offered", &["avoid the blast zone"]),
    in_rules("boxes", "if (!this.isBlasted(to, things)) after[to] = \"r\";", "after[to] = \"r\";", &["has to enter the blast zone", "last robot enters", "both destroyed"]),
    in_rules("letters", "if (best.moved === waiting.length) return best;", "return best;", &["only cell that another"]),
    in_rules("letters", "const hunter = around(this.ship).find((cell) => this.things[cell] === \"r\");", "const hunter = around(this.ship).find((cell) => this.things[cell] === \"r\" && !around(cell).some((to) => this.things[to] === \"m\"));", &["comes before taking a mine"]),
    in_rules("letters", "!this.canShipMove() && !canRobotsMove", "false && canRobotsMove", &["neither the ship nor any robot"]),
    in_rules("asking", " || this.all(\"m\").length === 0", "", &["activates the last mine", "takes the last mine", "without mines"]),
    in_rules("colours", "this.isWrecked && hasRobots", "this.isWrecked", &["both destroyed"]),
    in_page("letters", "game.stage = \"end\";\n    draw();", "draw();", &["End button"]),
    in_page("letters", "else if (game.stage === \"play\")", "else if (game.stage !== \"setup\")", &["react to keys"]),
    in_page("letters", "const error = game.moveShip(event.key", "if (!\"wasd\".includes(event.key)) game.round += 1;\nconst error = game.moveShip(event.key", &["does not count as a round"]),
    in_rules("letters", "offsets.map((offset) => shifted(cell, offset))", "offsets.map(([down, right]) => cell + down * 10 + right).filter((other) => other >= 0 && other < 100)", &["at the edge"]),
    in_rules("asking", "things[to] !== \"a\" && things[to] !== \"r\");", "things[to] !== \"a\" && things[to] !== \"r\");\nif (robot < 10) throw new TypeError(\"no such row\");", &["they stop at the edge"]),
    in_rules("letters", "if (to === null) return \"edge\";", "while (to === null && key === \"w\");\n    if (to === null) return \"edge\";", &["off the grid"]),
];

/// Plants the faults together in one page. Returns what is wrong with its mark.
fn complaint(faults: &[Fault]) -> Option<String> {
    let folder = with_page(faults[0].page);
    for fault in faults {
        folder.edit(fault.file, fault.right, fault.wrong);
    }
    let mark = mark(&folder, &["game.html"]);
    let failed = names(&mark["failed"]);
    let all = mark["points"]
        .as_array()
        .unwrap()
        .iter()
        .map(|point| point["name"].as_str().unwrap());
    let named: Vec<&str> = all
        .filter(|test| {
            faults
                .iter()
                .flat_map(|fault| fault.named_by)
                .any(|words| test.contains(words))
        })
        .collect();
    let others: Vec<&str> = failed
        .iter()
        .copied()
        .filter(|test| !named.contains(test))
        .chain(names(&mark["undecided"]))
        .collect();
    let missed: Vec<&&str> = named.iter().filter(|test| !failed.contains(test)).collect();
    let summary = format!(
        "`{}` loses {} named tests, misses {missed:?}, and also loses {others:?}",
        faults[0].right,
        named.len() - missed.len()
    );
    println!("{summary}");
    (named.is_empty() || !missed.is_empty() || others.len() > FEW).then_some(summary)
}

#[test]
#[ignore = "needs a browser"]
fn several_faults_in_one_page_lose_only_their_own_tests() {
    assert_eq!(complaint(&FAULTS[..4]), None);
}

#[test]
#[ignore = "needs a browser"]
fn slow_every_fault_loses_the_tests_that_name_it_and_few_others() {
    let complaints: Vec<String> = FAULTS.chunks(1).filter_map(complaint).collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

/// Only asteroids can hem a robot in, so this one fault also costs the tests that are about such a
/// robot.
#[test]
#[ignore = "needs a browser"]
fn slow_robots_that_cross_asteroids_lose_only_tests_with_asteroids_around_a_robot() {
    let folder = with_page("letters");
    folder.edit(
        "rules.js",
        "things[to] !== \"a\" && things[to] !== \"r\"",
        "things[to] !== \"r\"",
    );
    assert_eq!(
        names(&mark(&folder, &["game.html"])["failed"]),
        [
            "robots: one that can move does, even away from the ship",
            "robots: they do not move onto asteroids",
            "robots: they do not move onto one another",
            "robots: one that has to enter the blast zone is destroyed",
            "robots: they move in an order in which all of them can",
            "robots: none takes the only cell that another can move to",
            "ending: the user wins when the last robot enters the blast zone",
            "ending: it is a draw when neither the ship nor any robot can move",
            "whole games: every turn of the robots is correct",
        ]
    );
}
