// A document on paper, with room to sign. It needs no colour. pdf.py gives the data.

#let data = json(bytes(sys.inputs.data))

#let (ink, muted, rule, wash) = (rgb("#12151a"), rgb("#5b6572"), rgb("#cfd6df"), rgb("#f1f5f3"))
#let (felt, gold, red) = (rgb("#12594a"), rgb("#b8923c"), rgb("#b3262d"))
#let (margin, gutter, padding) = (48pt, 26pt, 4pt)
#let widths = (us-letter: 8.5in - 2 * margin, a4: 210mm - 2 * margin)
#let semibold = text.with(weight: "semibold")

// Text

#let right-to-left = "[\p{Arabic}\p{Hebrew}][\p{Arabic}\p{Hebrew}\p{M}ـ،؛؟]*"
#let unspaced = regex("[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}]")

// A figure that follows a right-to-left name would be drawn into it, and 2030-03-01 would read 01-03-2030.
#let phrase = regex(right-to-left + "([ \d.-]+" + right-to-left + ")*")
#let in-order(words) = words.replace(phrase, found => found.text + sym.lrm).trim(str(sym.lrm), at: end)

#let widest(texts, size) = measure(semibold(size, texts.join("\n", default: ""))).width

// The largest size, up to the given one, at which each text keeps to one line.
#let fitting(texts, size, width) = size * calc.min(1, width / (widest(texts, size) + 1pt))

// Boxes give a line places to break, and add nothing to the text that is searched. But they run left to right.
#let broken(word) = {
  if word.contains(regex(right-to-left)) { return word.clusters().join(sym.zws) }
  // Typst knows best where the scripts that have no spaces may break.
  if word.contains(unspaced) and not word.contains(regex("[!-~]{8}")) { return word }
  word.clusters().map(box).join()
}

// Lines break at spaces, so that a name is found whole, and inside a word only if it is wider than a line.
#let wrapped(words, size, width) = {
  let placed(word) = {
    if word.len() * size > width and widest((word,), size) > width { return broken(word) }
    if word.contains(unspaced) { box(word) } else { word }
  }
  in-order(words).split(" ").map(placed).join(" ")
}

#let set-in(words, size, width, ..look) = text(size, ..look, wrapped(words, size, width))

// Blocks

#let note(line, width) = block(below: 8pt, set-in(line.text, 8.5pt, width, fill: muted))

#let warning(line, width) = block(
  below: 8pt,
  stroke: (left: 2.5pt + red),
  inset: (x: 7pt, y: 4pt),
  semibold(set-in(line.text, 9.5pt, width - 14pt)),
)

#let headline(line, width) = {
  let count = line.figures.len()
  let room = (width + 3pt) / count - 23pt
  let size = fitting(line.figures.map(((_, value, _)) => value), 19pt, room)
  let tile((label, value, _)) = {
    set-in(upper(label), 7.5pt, room, fill: muted)
    v(1fr)
    text(size, in-order(value))
  }
  let labels = line.figures.map(((label, ..)) => measure(semibold(7.5pt, upper(label)), width: room).height)
  set text(weight: "semibold")
  block(below: 12pt, breakable: false, grid(
    columns: (1fr,) * count,
    rows: calc.max(..labels) + 1.25 * size + 14pt,
    column-gutter: 3pt,
    fill: wash,
    inset: (x: 10pt, top: 8pt, bottom: 6pt),
    ..line.figures.map(tile),
  ))
}

#let ruled = grid.with(stroke: (_, y) => (bottom: if y == 0 { 0.8pt + felt } else { 0.3pt + rule }))

#let titled(title, columns, width) = grid.cell(
  colspan: columns,
  align: left,
  semibold(set-in(title, 11pt, width - 2 * padding, fill: felt)),
)

#let half((title, figures), width) = {
  let room = width - 4 * padding
  let values = calc.min(widest(figures.map(((_, value, _)) => value), 9.5pt) + 1pt, 0.7 * room)
  let row((label, value, strong)) = {
    let cells = (wrapped(label, 9.5pt, room - values), wrapped(value, 9.5pt, values))
    if strong { cells.map(cell => grid.cell(fill: wash, semibold(cell))) } else { cells }
  }
  ruled(
    columns: (1fr, values + 2 * padding),
    align: (left, right),
    inset: (x: padding, y: 2.2pt),
    titled(title, 2, width),
    ..figures.map(row).flatten(),
  )
}

#let pair(line, width) = {
  let halves = line.halves.map(each => half(each, (width - gutter) / 2))
  let both = grid(columns: (1fr, 1fr), column-gutter: gutter, ..halves)
  block(below: 8pt, breakable: measure(both, width: width).height > 500pt, both)
}

// Numbers get all the room that they need, in smaller type if they must. What is left goes first to the
// columns that want least, and the longest texts share the rest.
#let fitted(columns, size, width) = {
  let (needs, wants) = ((), ())
  for column in columns {
    let cells = widest(column.distinct, size)
    let unbroken = if column.numeric { cells } else { calc.min(cells, 7 * size) }
    needs.push(calc.max(unbroken, widest(column.heading.split(" "), size)) + 2 * padding + 1pt)
    wants.push(calc.max(cells, widest((column.heading,), size)) + 2 * padding + 1pt)
  }
  let scale = calc.min(1, width / needs.sum())
  let (given, spare) = (needs, width / scale - needs.sum())
  for (done, at) in range(needs.len()).sorted(key: at => wants.at(at) - needs.at(at)).enumerate() {
    let more = calc.min(wants.at(at) - needs.at(at), spare / (needs.len() - done))
    given.at(at) += more
    spare -= more
  }
  (scale, given.map(each => (each + spare / given.len()) * scale), given.zip(wants).map(((a, b)) => a < b))
}

#let listing(line, width) = {
  let (scale, widths, squeezed) = fitted(line.columns, 8.5pt, width)
  let (size, inset) = (8.5pt * scale, padding * scale)
  let cells(row) = row
    .zip(widths, squeezed)
    .map(((cell, width, wraps)) => if wraps { wrapped(cell, size, width - 2 * inset) } else { in-order(cell) })
  // A row stays on one page, unless the list has a text so long that it might be taller than one.
  set grid.cell(breakable: line.columns.any(column => column.distinct.any(cell => cell.len() > 250)))
  set text(size)
  block(above: 12pt, below: 10pt, ruled(
    columns: widths,
    align: line.columns.map(column => if column.numeric { right } else { left }),
    inset: (x: inset, y: 2.2pt),
    grid.header(
      titled(line.title, widths.len(), width),
      ..line.columns.map(column => text(muted, in-order(column.heading))),
    ),
    ..line.rows.map(cells).flatten(),
    ..cells(line.total).map(cell => grid.cell(fill: wash, semibold(cell))),
  ))
}

#let signatures(signers, width) = {
  let room = (width + gutter) / signers.len() - gutter - 2 * padding
  let signer((role, name)) = {
    semibold(set-in(role, 9.5pt, room))
    linebreak()
    set-in(if name == "" { "Name, signature and date" } else { name }, 8.5pt, room, fill: muted)
  }
  block(breakable: false, inset: (top: 40pt), grid(
    columns: (1fr,) * signers.len(),
    column-gutter: gutter,
    stroke: (top: 0.7pt + ink),
    inset: (x: padding, y: 2.2pt),
    ..signers.map(signer),
  ))
}

#let blocks = (note: note, warning: warning, headline: headline, pair: pair, listing: listing)

// Pages

#let head(document, width) = {
  let (caution, house, currency, title, subject) = document
  if caution != "" { block(width: 100%, below: 4pt, align(center, semibold(9pt, red, caution))) }
  if house != "" or currency != "" {
    let room = width - widest((currency,), 9.5pt) - 12pt
    grid(
      columns: (room, 1fr),
      align: (left + bottom, right + bottom),
      semibold(set-in(house, calc.max(fitting((house,), 11pt, room), 6.5pt), room)),
      text(9.5pt, currency),
    )
  }
  let size = fitting((title,), 21pt, 0.6 * width)
  let room = width - widest((title,), size) - gutter
  grid(
    columns: (1fr, room),
    align: (left + bottom, right + bottom),
    stroke: (bottom: 1.4pt + gold),
    // The two sizes stand on one baseline.
    grid.cell(inset: (bottom: 9.5pt - 0.3 * size), semibold(size, felt, in-order(title))),
    grid.cell(inset: (bottom: 9.5pt - 0.3 * 11pt), set-in(subject, 11pt, room)),
  )
}

#let foot(document) = text(7.5pt, muted, grid(
  columns: (1fr, auto),
  column-gutter: gutter,
  in-order(document.footer),
  context [Page #here().page() of #counter(page).final().first()],
))

#let stamp(word) = move(dy: -8%, rotate(-30deg, box(width: 200%, semibold(120pt, red.transparentize(87%), word))))

#set document(title: data.title)
#set text(9.5pt, ink, top-edge: 0.95em, bottom-edge: -0.3em, overhang: false)
// Only the optional ones go. A name that ends in الله would otherwise be one glyph, and not be found.
#set text(ligatures: false)
// Typst writes a syllable's text twice if one of its marks is raised or lowered, and a search then misses the
// name. Noto's Thai marks stack properly without being moved.
#show regex("\p{Thai}+"): set text(features: (mark: 0, mkmk: 0)) if data.has-noto-thai
#set par(leading: 0pt, spacing: 0pt, linebreaks: "simple")

#for document in data.documents {
  set text(font: document.families)
  context {
    let width = widths.at(document.paper)
    let top = head(document, width)
    set page(
      document.paper,
      margin: (x: margin, top: 34pt + measure(top, width: width).height + 16pt, bottom: 56pt),
      header: top,
      header-ascent: 16pt,
      footer: foot(document),
      footer-descent: 15pt,
      foreground: if document.stamp != "" { stamp(document.stamp) },
    )
    pagebreak(weak: true)
    block()
    for line in document.lines { blocks.at(line.kind)(line, width) }
    if document.signatures != () { signatures(document.signatures, width) }
  }
}
