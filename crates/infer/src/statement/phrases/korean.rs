//! Korean, as Baekjoon and SW Expert Academy write it. A particle after a formula is a word of its own.

use super::Meaning::*;
use super::{Cue, Language, Section};
use casewright_validators::format::Order::{Ascending, Descending};
use casewright_validators::format::Property::{Connected, Directed, Prime, Simple};

#[rustfmt::skip]
pub(super) const KOREAN: Language = Language {
    headings: &[
        (Section::Input, "입력|입력 ?(?:형식|조건)"),
        (Section::Constraints, "제한|(?:제한|제약) ?(?:사항|조건)"),
        (Section::Output, "출력|출력 ?형식"),
        (Section::Other, "예제|(?:예제|입력|출력) ?(?:입력|출력|예시?)|힌트|노트|서브태스크|부분 ?문제|출처"),
    ],
    phrases: &[
        // What a sentence is about.
        (Word, r"(?:문자열|단어) {x} "),
        (Subject, r"^(?:모든 |각 )?{x} (?:은|는|의) "),
        (Subject, r"(?:정수|자연수|수열|배열) {x} "),

        // When the rest holds.
        (Given, r"{condition} (?:이면|라면|이라면|면|일 때|인 경우) "),
        (Either, r"{condition} 또는 {other} "),

        (Cases, r"테스트 ?케이스\S* "),

        (Solvable, r"(?:답|정답|해)[이가은는] (?:항상 |반드시 )?(?:존재하는 (?:경우|입력)만|존재함이|존재한다)\S* "),
        (AnswerAtMost(0), r"(?:답|정답)[이은] (?:항상 )?{high} (?:이하\S*|보다 작거나 같\S*|[을를] 넘지 않\S*) (?:(?:경우|입력)만 )?"),

        // Queries.
        (All(&[Forms, Asked]), r"{form} (?:적어도 )?(?:한 번|하나) (?:이상 )?주어\S* "),

        // Sums and lengths.
        (Says("sum(len(x)) <= high"), r"(?:{x} 의 )?길이의 (?:총 ?)?합[은이] {high} (?:이하\S*|[을를] 넘지 않\S*) "),
        (Says("sum(x) <= high"), r"{x} 의 (?:총 ?)?합[은이] {high} (?:이하\S*|[을를] 넘지 않\S*) "),
        (Says("low <= len(x) <= high"), r"(?:{x} 의 )?길이[는가] {low} (?:이상\S*|보다 크거나 같고) (?:, )?{high} (?:이하\S*|보다 작거나 같\S*) "),
        (Says("len(x) <= high"), r"(?:{x} 의 )?길이[는가] {high} (?:이하\S*|[을를] 넘지 않\S*|보다 작거나 같\S*) "),
        (Says("len(x) <= high"), r"(?:{x} 의 )?길이[는가] 최대 {high} "),
        (Says("len(x) = n"), r"길이[는가] {n} (?:인|이다|이고|이며) "),

        // Letters.
        (Letters, r"{letters} (?:(?:으로|로|만으로)만? )?(?:이루어|구성)\S* "),

        (StartsOtherwise, r"{n} (?:으로|로) 시작하지 않\S* "),

        // Bounds.
        (Says("low <= x <= high"), r"{x} [은는이가] (?:모두 |각각 )?{low} (?:이상\S*|보다 크거나 같고) (?:, )?{high} (?:이하\S*|보다 작거나 같\S*) "),
        (Says("low <= x <= high"), r"{low} 이상 (?:, )?{high} 이하[의인] (?:정수|자연수) {x} "),
        (Says("low <= x < high"), r"{x} [은는이가] {low} 이상\S* (?:, )?{high} 미만\S* "),
        (Says("1 <= x <= high"), r"{x} [은는이가] (?:모두 )?{high} (?:이하[의인]|보다 작거나 같은|[을를] 넘지 않는) (?:자연수|양의 정수)\S* "),
        (Says("0 <= x <= high"), r"{x} [은는이가] (?:모두 )?{high} (?:이하[의인]|보다 작거나 같은|[을를] 넘지 않는) 음이 아닌 정수\S* "),
        (Says("|x| <= high"), r"{x} 의 절[댓대]값[은이] {high} (?:이하\S*|보다 작거나 같\S*|[을를] 넘지 않\S*) "),
        (Says("x <= high"), r"{x} [은는이가] (?:모두 )?{high} (?:이하\S*|보다 작거나 같\S*|[을를] 넘지 않\S*) "),
        (Says("low <= x"), r"{x} [은는이가] (?:모두 )?{low} (?:이상\S*|보다 크거나 같\S*) "),
        (Says("1 <= x"), r"(?:자연수|양의 정수) {x} "),
        (Says("x % 2 = 0"), r"{x} [은는이가] (?:항상 )?짝수\S* "),
        (Says("x % 2 = 1"), r"{x} [은는이가] (?:항상 )?홀수\S* "),
        (Says("x % n = 0"), r"{x} [은는이가] (?:항상 )?{n} 의 배수이\S* "),
        (Is(Prime), r"{x} [은는이가] 소수이\S* "),

        // Lists.
        (Permutation, r"{x} [은는] (?:@\d+ 부터 @\d+ 까지의 )?순열\S* "),
        (Permutation, r"순열 {x} "),
        (Distinct, r"{x} [은는] (?:모두 |서로 )+(?:다르|다른|다릅)\S* "),
        (Distinct, r"서로 다른 (?:@\d+ 개의 )?(?:정수|자연수|수) {x} "),
        (Sorted(Ascending, false), r"(?:오름차순|비내림차순)\S* (?:정렬\S* )?"),
        (Sorted(Descending, false), r"(?:내림차순|비오름차순)\S* (?:정렬\S* )?"),

        (DistinctPoints, r"(?:위치|좌표)[는가] (?:모두 |서로 )+다르\S* |같은 (?:위치|좌표|칸)에 (?:\S+ ){1,5}없\S* "),

        // Graphs.
        (Tree, r"트리(?:가|이다|임이|를|의) "),
        (Graph(Directed), r"(?:방향|유향) 그래프\S* "),
        (Graph(Simple), r"단순 "),
        (Graph(Connected), r"연결 그래프\S* |그래프는 (?:항상 )?연결되어 "),
    ],
    cues: &[
        (Cue::Cases, r"각 (?:테스트 ?)?케이스\S* "),
        (Cue::Rows, r"{n} (?:개의 |개 )?줄\S* "),
        (Cue::SameLine, r"각 줄\S* "),
        (Cue::NewLine, r"(?:첫|첫째|둘째|셋째|넷째|번째|다음|마지막) ?줄\S* "),
        (Cue::Array, r"{n} 개의 (?:서로 다른 )?(?:정수|자연수|수)\S* |(?:정수|자연수|수)[가이]? @\d+ 개\S* "),
        (Cue::Holds, r"주어\S* |입력\S* "),
        // The verb comes last, so the promise stands before it.
        (Cue::Promises, r"^(?<promised>.*)(?:(?:경우|입력)만 (?:입력으로 )?주어|경우는 (?:입력으로 )?주어지지 않|보장[된한되])\S* "),
        (Cue::Deep, r"(?:정?답|해)[이가은는] "),
        (Cue::Assumes, r"^(?<promised>.*)경우는 없\S* "),
    ],
    alphabets: &[
        ("소문자 소문자와 소문자로 소문자로만 대소문자 대소문자와 대소문자로 대소문자로만", *b"az"),
        ("대문자 대문자와 대문자로 대문자로만 대소문자 대소문자와 대소문자로 대소문자로만", *b"AZ"),
        ("숫자 숫자와 숫자로 숫자로만", *b"09"),
    ],
    among_letters: "알파벳 영어 영문 문자 와 과 또는 및 부터",
    ranges: "부터",
    joiners: "와 과 및",
    and: "이고|그리고",
    numbers: "한 두 세 네",
    form: r"@\d+ 번 (?:쿼리|연산|명령)\S* ",
    ordinals: "",
    fillers: "은 는 이 가 의 와 과 을 를 에 에서 대해 대하여 모든 모두 각 입력 입력은 입력으로 주어지는 주어진다 수는 값은 정수 정수이다 \
        정수다 이다 있다 항상 테스트 케이스 케이스의 케이스에 케이스에서 문자열 그래프는 보장된다",
    hedges: "만약 경우 이면 라면 서브태스크",
    warnings: "보장된다 항상 않는다 않다 없다 다르다 서로 이상 이하 이하이다 이하의 미만 같다 같은 적어도 정확히 최대 최소 중복",
};
