// The look of statements and booklets. Generated source follows this, and calls its functions.

// Only the first of each list is built in. The others are for Korean, where the system has them.
#let korean = (
  "Noto Serif CJK KR", "Noto Serif KR", "Noto Sans CJK KR", "Noto Sans KR",
  "Apple SD Gothic Neo", "Malgun Gothic", "NanumMyeongjo", "NanumGothic",
)
#let rule = 0.5pt + luma(150)
#let shade = luma(243)

#set page(paper: "a4", margin: (x: 22mm, y: 24mm), numbering: "1 / 1")
#set text(font: ("Libertinus Serif", ..korean), size: 11pt)
#set par(justify: true, leading: 0.62em, spacing: 0.95em)
#set list(indent: 0.6em)
#set enum(indent: 0.6em)
#set table(stroke: rule, inset: (x: 7pt, y: 5pt))
#show table: set par(justify: false)
#show heading: set block(above: 1.3em, below: 0.75em)
#show heading.where(level: 1): set text(size: 19pt)
#show heading.where(level: 2): set text(size: 13pt)
#show raw: set text(font: ("DejaVu Sans Mono", ..korean))

// A word longer than any line may break anywhere. Boxes add no character to what a reader copies.
#let code(text) = {
  set par(justify: false)
  show regex("\S{36,}"): word => word.text.clusters().map(box).join()
  raw(text, block: true)
}

#let listing(text) = block(width: 100%, fill: shade, inset: 7pt, code(text))

// Typst keeps a picture within the text's width. This keeps it from filling the page's height.
#let picture(it) = context {
  let (size, most) = (measure(it), 75mm)
  set image(height: most) if size.height > most and size.width * (most / size.height) < 166mm
  box(it)
}

// Makes smaller what would run off the page.
#let fitted(it) = layout(room => {
  let width = measure(it).width
  if width <= room.width { it } else { scale(room.width / width * 100%, reflow: true, box(width: width, it)) }
})

#let displayed(body) = align(center, fitted(math.equation(block: true, body)))

#let framed(body) = box(stroke: 0.5pt, inset: (x: 2pt), outset: (y: 3pt), math.equation(body))

// The cells of a few columns wrap their text. Those of many would overlap instead.
#let grid-of(aligns, ..cells) = {
  let cells = cells.pos()
  let whole = table(
    columns: aligns.len(),
    align: aligns,
    fill: (_, row) => if row == 0 { shade },
    table.header(..cells.slice(0, aligns.len()).map(strong)),
    ..cells.slice(aligns.len()),
  )
  align(center, if aligns.len() > 8 { fitted(whole) } else { whole })
}

#let is-long(..texts) = texts.pos().any(text => text.split("\n").len() > 25 or text.len() > 1000)

#let sample(input, output, given, answer) = block(breakable: is-long(given, answer), table(
  columns: (1fr, 1fr),
  fill: (_, row) => if row == 0 { shade },
  table.header(strong(input), strong(output)),
  code(given), code(answer),
))

// In `text`, `<` starts a line of the judge's, `>` one of the solution's, and `---` parts two passes.
#let dialogue(title, judge, program, text) = {
  let row(line) = if line.starts-with("<") { (code(line.slice(1)), []) }
    else if line.starts-with(">") { ([], code(line.slice(1))) }
    else if line == "---" { (table.hline(stroke: rule),) }
    else { (table.cell(colspan: 2, code(line)),) }
  block(breakable: is-long(text), stroke: rule, table(
    columns: (1fr, 1fr),
    stroke: none,
    inset: (x: 7pt, y: 3.5pt),
    fill: (_, row) => if row < 2 { shade },
    table.header(table.cell(colspan: 2, strong(title)), emph(judge), emph(program)),
    table.hline(stroke: rule),
    table.vline(x: 1, start: 1, stroke: rule),
    ..text.split("\n").map(row).flatten(),
  ))
}

#let problem(label, title, limits, language, body) = {
  pagebreak(weak: true)
  set text(lang: language)
  heading(if label == "" { title } else { label + ". " + title })
  block(width: 100%, stroke: (bottom: rule), inset: (bottom: 7pt), text(fill: luma(70), limits))
  body
}

#let booklet(title, entries, body) = {
  set document(title: title)
  page(numbering: none, align(center, {
    v(22%)
    par(justify: false, text(size: 28pt, strong(title)))
    v(3em)
    context table(
      columns: 4,
      align: (right, left, left, right),
      stroke: (x: none, y: rule),
      inset: (x: 10pt, y: 8pt),
      ..entries.zip(query(heading.where(level: 1))).map((((label, name, limits), start)) => {
        let place = start.location()
        (strong(label), link(place, name), text(fill: luma(70), limits), str(place.page()))
      }).flatten(),
    )
  }))
  set page(header: align(right, text(size: 9pt, fill: luma(90), title)))
  body
}

