//! No mark goes to another student than the one whose files were marked.

use super::*;

fn marks_of(files: &[Files]) -> Vec<String> {
    brief(&grade(&with_cases("d", &files.concat()), &["d.zip", "--json"]).json())
}

#[test]
fn one_id_under_two_names_is_two_doubtful_submissions() {
    let expected = [
        "right #201 4 unclear-identity",
        "sure #7 4",
        "zed #201 0 unclear-identity",
    ];
    assert_eq!(
        marks_of(&[
            right("right_201_1_"),
            wrong("zed_201_2_"),
            right("sure_7_3_")
        ]),
        expected
    );
    let moodle = |name: &str| format!("{name}_assignsubmission_file/");
    assert_eq!(
        marks_of(&[
            right(&moodle("right_201")),
            wrong(&moodle("zed_201")),
            right(&moodle("sure_7"))
        ]),
        expected
    );
}

#[test]
fn a_number_in_the_name_of_a_canvas_group_is_no_id() {
    let files = [
        right("team_3_4101_9000_"),
        file("team_4_4102_9001_hw.zip", zipped(&right(""))),
        right("ann_5_9002_"),
        file("ann_5_9003_2027_notes.txt", ""),
    ];
    assert_eq!(
        marks_of(&files),
        [
            "ann #5 4",
            "team_3 #4101 4",
            "team_4_4102 4 unclear-identity"
        ]
    );
}

#[test]
fn a_file_is_found_under_the_name_that_canvas_or_macos_gave_it() {
    let with_library = |prefix: &str, required: &str, stored: &str| {
        let mut files = right(prefix);
        let helpers = std::mem::replace(
            &mut files[4].1,
            format!("module.exports = require('./{required}');").into(),
        );
        [files, file(&format!("{prefix}{stored}"), helpers)].concat()
    };
    let files = [
        with_library("a_1_1_", "maze.utils.js", "maze-1.utils.js"),
        with_library("b_2_2_", "gr\u{f6}\u{df}e", "gro\u{308}\u{df}e.js"),
        with_library("c_3_3_", "helpers-2", "helpers-2.js"),
    ];
    assert_eq!(
        marks_of(&files),
        ["a #1 4", "b #2 4", "c #3 4 several-copies"]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_no_utf8_stay_apart() {
    let folder = with_cases("d", &[right("a/"), wrong("b/")].concat());
    folder
        .shell(r"cd d; mv a $(printf 'M\374ller'); mv b $(printf 'M\366ller')")
        .exits(0);
    assert_eq!(
        brief(&grade(&folder, &["--class", "d", "--json"]).json()),
        ["M%F6ller 0", "M%FCller 4"]
    );
}

#[test]
fn the_lecturers_own_folders_are_no_students() {
    let folder = with_cases("d", &right("a/"));
    for reports in [
        ["d/feedback", "d/out/m.csv"],
        ["d/feedback", "d/out/m.csv"],
        ["d/f.zip", "d/out/m.csv"],
        ["f", "d/out/m.csv"],
    ] {
        let marks = grade(
            &folder,
            &[
                "--class",
                "d",
                "--json",
                "--feedback",
                reports[0],
                "--csv",
                reports[1],
            ],
        );
        assert_eq!(brief(&marks.json()), ["a 4"]);
    }
}

/// Names that a platform changes, that differ little, or that look like part of a file's name.
const NAMES: [&str; 12] = [
    "Ann Lee",
    "Ann Lee",
    "ann lee",
    "Bob's team",
    "Bobs team",
    "team_3",
    "team",
    "Zoë",
    "Zoe\u{308}",
    "7",
    "A_1 & B",
    "Participant",
];

/// One submission, and the ids of the people whose work it is.
struct Handed {
    name: &'static str,
    number: usize,
    members: Vec<usize>,
    files: Files,
}

/// A download and its roster, in which row `n` is the person with the id `ids[n]`.
fn class_on(platform: usize, handed: &[Handed], ids: &[usize]) -> (Files, String) {
    let (mut files, mut metadata) = (Files::new(), String::new());
    for (
        index,
        Handed {
            name,
            number,
            members,
            files: own,
        },
    ) in handed.iter().enumerate()
    {
        let (first, in_moodle) = (members[0], name.replace(['\'', '&'], "").replace('_', " "));
        let prefix = match platform {
            0 => format!(
                "{}_{first}_{}_",
                name.to_lowercase().replace([' ', '\'', '&'], ""),
                900 + index
            ),
            1 | 2 => format!("{in_moodle}_{number}_assignsubmission_file/"),
            3 => format!("{in_moodle}_{first}_assignsubmission_file/"),
            4 => format!("HW_1_u_{first}_attempt_2027-01-01-09-00-00_"),
            5 => format!("submission_{index}/"),
            6 => format!("hw-{number}/"),
            _ => format!("{first}/"),
        };
        files.extend(
            own.iter()
                .map(|(path, bytes)| (format!("{prefix}{path}"), bytes.clone())),
        );
        // Blackboard's receipts are lost in the classes whose roster repeats an id.
        let receipt = (
            format!("HW_1_u_{first}_attempt_2027-01-01-09-00-00.txt"),
            format!("Name: {name} (u_{first})").into(),
        );
        files.extend((platform == 4 && ids[9] > 9).then_some(receipt));
        metadata += &format!("submission_{index}:\n  :submitters:\n");
        metadata.extend(
            members
                .iter()
                .map(|id| format!("  - :name: \"{name}\"\n    :sid: '{id}'\n")),
        );
    }
    files.extend((platform == 5).then(|| ("submission_metadata.yml".into(), metadata.into())));
    let headings = [
        "Student,ID,Mark (1)",
        "Identifier,Full name,Status,Group,Grade",
        "Tunniste,Nimi,Tila,Ryhmä,x,y,Grade",
        "Identifier,Full name,Grade",
        "Last Name,First Name,Username,Mark |1",
        "Name,SID,Total Score",
        "github_username,student_repository_name,points_awarded",
        "id,mark",
    ];
    let row = |id: &usize| {
        let own = handed.iter().find(|one| one.members.contains(id));
        let (name, number) = own.map_or(("", 0), |own| (own.name, own.number));
        match platform {
            0 | 5 => format!("x,{id},\n"),
            1 => format!("Participant {id},{},,{name},\n", NAMES[id % 12]),
            2 => format!("Osallistuja {id},Person {id},,{name},,,\n"),
            3 => format!("Participant {id},{name},\n"),
            4 => format!("x,y,u_{id},\n"),
            6 => format!("{id},hw-{number},\n"),
            _ => format!("{id},\n"),
        }
    };
    (
        files,
        format!(
            "{}\n{}",
            headings[platform],
            ids.iter().map(row).collect::<String>()
        ),
    )
}

#[test]
fn every_cell_that_is_filled_in_belongs_to_the_student_whose_files_were_marked() {
    use proptest::prelude::*;
    use proptest::sample::subsequence;
    let template = with_cases("d", &Files::new());
    let shuffled = |most: usize| subsequence(Vec::from_iter(1..=most), most).prop_shuffle();
    let filled = std::cell::RefCell::new([0; 8]);
    let classes = (
        0..8_usize,
        shuffled(8),
        shuffled(6),
        [0..12_usize, 0..12, 0..12, 0..12],
        1..30_usize,
        any::<[bool; 4]>(),
    );
    proptest!(crate::support::seeded(96), |((platform, people, numbers, names, repeated, in_pairs) in classes)| {
        // Submission `n` has `n + 1` parts, so a mark tells whose files earned it.
        let mut handed: Vec<Handed> = (0..4).map(|index| Handed {
            name: NAMES[names[index]],
            number: numbers[index],
            members: people[2 * index..=2 * index + usize::from(in_pairs[index])].into(),
            files: right("").into_iter().enumerate().filter(|(part, _)| *part <= index || *part == 4).map(|(_, file)| file).collect(),
        }).collect();
        let has_one_id_twice = repeated % 5 == 0 && [0, 3, 5].contains(&platform) && names[0] > 2 && names[1] < 3;
        if has_one_id_twice {
            handed[1].members = handed[0].members.clone();
        }
        let ids: Vec<usize> = (1..=9).chain([repeated]).collect();
        let (files, roster) = class_on(platform, &handed, &ids);
        let folder = Folder::new().with("roster.csv", roster).with("hw-submissions.zip", zipped(&files));
        let cases = template.path("c");
        let mut call = vec!["grade", "--cases", cases.to_str().unwrap(), "--roster", "roster.csv", "--csv", "out.csv"];
        call.extend((platform == 7).then_some("--class").into_iter().chain(["hw-submissions.zip"]));
        let output = folder.run(&call).exits(1);
        for row in folder.read("out.csv").lines().skip(1) {
            let cells: Vec<&str> = row.split(',').collect();
            let Ok(score) = cells[cells.len() - 1].parse::<usize>() else { continue };
            let id = cells[[1, 0, 0, 0, 2, 1, 0, 0][platform]].trim_start_matches(|symbol: char| !symbol.is_ascii_digit());
            let id: usize = id.parse().unwrap();
            prop_assert!(handed[score - 1].members.contains(&id) && id != repeated, "{row}\n{}", output.stdout);
            prop_assert!(!has_one_id_twice || id != handed[0].members[0], "{row}\n{}", output.stdout);
            filled.borrow_mut()[platform] += 1;
        }
    });
    assert!(
        filled.borrow().iter().all(|&cells| cells >= 10),
        "{filled:?}"
    );
}
