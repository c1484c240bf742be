//! What a statement promises, and which of that stays unchecked.

use super::samples;
use super::statements::{followed, read, unchecked_rules};
use casewright_infer::Statement;

#[test]
fn a_promise_is_found_in_every_section() {
    let promises = [
        "You may assume that town $n$ can be reached.",
        "No two lamps face each other.",
        "It is guaranteed that the robot stops.",
        "The input will be such that the answer is less than $10^9$.",
    ];
    let [assumed, denied, told, asked] = promises;
    let statement = format!(
        "You may assume that the earth is flat. Find a move to guarantee a win. {told}
        It is guaranteed that $n$ is even.
        ## Input
        One line holds an integer $n$ ($1 \\le n \\le 50$), the number of different towns.
        Each town is $4$ miles wide. {assumed} {denied}
        ## Output
        Print the time. It can be shown that it is finite. {asked}
        ## Sample 1
        It is guaranteed that this is only a sample."
    );
    let inference = followed(&statement, &["4\n"]);
    assert_eq!(unchecked_rules(&inference), promises);
    let format = inference.format();
    assert!(format.contains("require n % 2 == 0"), "{format}");
    assert!(
        format.contains("#   Each town is $4$ miles wide."),
        "{format}"
    );

    let mut statement = Statement::read(&statement);
    let bound = casewright_infer::AnswerPromise::AtMost(999_999_999);
    assert_eq!(statement.answer_promises(), [bound]);
    statement.leave_out(bound);
    let samples = samples(&["4\n"]);
    let mut inference = statement.infer(&samples).unwrap();
    inference.follow(&statement, &samples).unwrap();
    assert_eq!(unchecked_rules(&inference), promises[..3]);
}

#[test]
fn a_question_is_no_promise_and_a_restated_one_is_understood() {
    let statement = r"Determine whether it is guaranteed that both cows get home.
        ## Input
        One line holds two integers $a$ and $b$ ($1 \le a, b \le 50$).
        It is guaranteed that the cows stand apart, i.e., $a \ne b$.";
    assert!(read(statement, &["4 7\n"]).contains("require a != b"));
}

#[test]
fn a_sentence_on_the_answer_is_listed_like_any_other() {
    let remark = "The answer is counted in units of $4$ miles.";
    let statement =
        format!("## Input\nOne line holds an integer $n$ ($1 \\le n \\le 50$). {remark}");
    assert_eq!(followed(&statement, &["4\n"]).unread()[0].text, remark);
}

#[test]
fn a_korean_promise_ends_with_its_verb() {
    let promise = "항상 도착할 수 있는 경우만 입력으로 주어진다.";
    let statement =
        format!("입력\n첫째 줄에 N이 주어진다. (1 ≤ N ≤ 50)\n출력\n시간을 출력한다. {promise}");
    assert_eq!(unchecked_rules(&followed(&statement, &["4\n"])), [promise]);
}
