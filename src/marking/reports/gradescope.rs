//! The `results.json` that Gradescope shows to a student.

use serde_json::{Value, json};

use crate::marking::mark::number;
use crate::marking::{Mark, Point};

/// Whether a student may see at once what their work was marked on.
pub enum Privacy {
    Public,
    /// The cases or checks are the lecturer's own. There may be a mark on the practice cases to
    /// show instead.
    Private(Option<Box<Mark>>),
}

/// Gradescope always shows the top `output`, and a program can put a case into any error that it
/// throws. So nothing that comes from private cases stands there.
pub fn results(mark: &Mark, privacy: &Privacy, visibility: Option<&str>) -> Value {
    let each = mark.out_of() / mark.points.len() as f64;
    let test = |point: &Point| {
        let score = number(if point.is_earned() { each } else { 0.0 });
        json!({"name": point.name, "score": score, "max_score": number(each), "output": point.remark})
    };
    let mut tests: Vec<Value> = mark.points.iter().map(test).collect();
    let feedback = mark.feedback_with_heading().as_str().to_owned();
    let (output, visibility) = match privacy {
        Privacy::Public => (feedback, visibility),
        Privacy::Private(practice) => {
            tests.push(json!({"name": "Feedback", "output": feedback}));
            let mut output =
                "Your mark comes from the lecturer's own tests, and is shown when they choose.\n"
                    .to_owned();
            if let Some(practice) = practice {
                output += "This is how you do on the practice cases.\n\n";
                output += practice.feedback_with_heading().as_str();
            }
            (output, visibility.or(Some("after_published")))
        }
    };
    let mut results = json!({
        "score": number(mark.score()), "output": output, "tests": tests,
        // The default format is HTML, which would run the rows of a maze together.
        "output_format": "text", "test_output_format": "text",
    });
    if let Some(visibility) = visibility {
        results["visibility"] = visibility.into();
        for test in results["tests"].as_array_mut().into_iter().flatten() {
            test["visibility"] = visibility.into();
        }
    }
    results
}
