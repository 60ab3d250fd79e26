// Text arrives as JSON strings, which Typst never reads as markup.
#let doc = json(bytes(sys.inputs.document))
#let (blue, pale, band-fill, quiet) = (rgb("#0b6396"), rgb("#eaf3f9"), rgb("#fbe7b5"), luma(85))
#set document(title: doc.title)
#set page(paper: "a4", margin: (x: 16mm, y: 14mm))
#set text(size: 10pt, number-type: "lining")
#set par(spacing: 0.65em, leading: 0.5em)
#set block(spacing: 0.65em)

#let headlines(items) = grid(
  columns: (1fr,) * items.len(), inset: 7pt, fill: pale, stroke: 3pt + white,
  ..items.map(((title, value, meaning)) => {
    par(text(size: 7.5pt, fill: blue, weight: "bold", tracking: 0.5pt, upper(title)))
    par(text(size: 14pt, weight: "bold", value))
    par(text(size: 8.5pt, meaning))
  }),
)

// The last part's number stands after the bar, since that part matters most when it is too thin to hold one.
#let split-bars(picture) = {
  set text(size: 9pt)
  let key = picture.parts.map(part => [#box(square(size: 6pt, fill: rgb(part.fill))) #part.name]).join(h(1.2em))
  let drawn(bar) = grid(
    columns: bar.values.map(value => value * 1fr), rows: 11pt, align: center + horizon,
    ..bar.values.zip(picture.parts).enumerate().map(((at, (value, part))) => grid.cell(
      fill: rgb(part.fill),
      if at + 1 < bar.values.len() and value * 25 > bar.values.sum() { text(size: 8pt, fill: rgb(part.ink), str(value)) },
    )),
  )
  grid(
    columns: (36%, 1fr, auto), column-gutter: 5pt, row-gutter: 2.5pt, align: horizon,
    [], key, [],
    ..picture.bars.map(bar => (
      text(weight: if bar.marked { "bold" } else { "regular" }, bar.label),
      drawn(bar),
      text(weight: "bold", fill: rgb(picture.parts.last().fill), str(bar.values.last())),
    )).flatten(),
  )
}

#let tally(picture) = layout(room => {
  set text(size: 9pt)
  let labels = room.width * 36% + 5pt
  let step = (room.width - labels) / picture.columns
  let row-height = calc.max(step * picture.depth, 11pt)
  let (start, end) = picture.band.map(column => labels + column * step)
  let caption = text(size: 8pt, fill: quiet, picture.band_label)
  let height = 12pt + picture.rows.len() * (row-height + 5pt)
  block(width: 100%, height: height, above: 0.9em, {
    place(dx: start, dy: 9pt, rect(width: end - start, height: height - 9pt, fill: band-fill))
    place(dx: calc.min(start, room.width - measure(caption).width), caption)
    for (at, row) in picture.rows.enumerate() {
      let top = 13pt + at * (row-height + 5pt)
      place(dy: top, grid(
        columns: (labels - 30pt, 24pt), rows: row-height, align: (horizon, right + horizon),
        row.label, text(size: 12pt, weight: "bold", str(row.value)),
      ))
      for mark in range(row.marks) {
        let (column, level) = (calc.quo(mark, picture.depth), calc.rem(mark, picture.depth))
        let inset = (row-height - step * picture.depth) / 2
        place(dx: labels + (column + 0.1) * step, dy: top + inset + level * step, circle(radius: 0.4 * step, fill: rgb(picture.fill)))
      }
    }
  })
})

#let rows(section) = {
  set text(size: 0.9em)
  let others = (auto,) * (section.header.len() - 1)
  let marked(y) = (y - 1) in section.marked_rows
  show table.cell: cell => if cell.y == 0 or marked(cell.y) { strong(cell) } else { cell }
  let drawn(columns) = table(
    columns: columns,
    inset: (x: if section.numeric { 6pt } else { 4pt }, y: 0.33em),
    align: (x, y) => if section.numeric and x > 0 { right } else { left },
    fill: (x, y) => if marked(y) { pale },
    stroke: (x, y) => (bottom: if y == 0 { 0.6pt + luma(110) } else { 0.3pt + luma(200) }),
    ..section.header, ..section.rows.flatten(),
  )
  // One column takes the spare width. Where there is none, the widest columns wrap instead.
  layout(room => {
    let natural = (auto,) + others
    let filling = if section.numeric { (1fr,) + others } else { others + (1fr,) }
    drawn(if section.numeric or measure(drawn(natural)).width <= room.width { filling } else { natural })
  })
}

#let body = {
  block(width: 100%, stroke: (bottom: 1pt + blue), inset: (bottom: 5pt), text(size: 11pt, fill: blue, weight: "bold", doc.title))
  block(above: 1em, below: 0.9em, text(size: if doc.lead.len() < 70 { 19pt } else { 14pt }, weight: "bold", doc.lead))
  if doc.summary != "" { par(doc.summary) }
  if doc.headlines.len() > 0 { headlines(doc.headlines) }
  if doc.caveat != "" { block(fill: rgb("#fbf0d9"), inset: 5pt, width: 100%, text(size: 9pt, doc.caveat)) }
  for section in doc.sections {
    set text(size: 8pt) if section.small
    if section.heading != "" {
      block(above: 1.25em, below: 0.6em, text(size: 1.15em, fill: blue, weight: "bold", section.heading))
    }
    for line in section.lines { par(line) }
    if section.split_bars != none { split-bars(section.split_bars) }
    if section.tally != none { tally(section.tally) }
    if section.rows.len() > 0 { rows(section) }
    for line in section.after { par(line) }
    if section.footnote != "" { par(text(size: if section.small { 7pt } else { 8.5pt }, fill: quiet, section.footnote)) }
  }
}

// Long content is set wider and then shrunk, in small steps, so that it never spills onto a second page.
#layout(room => {
  let fit = 1
  while fit > 0.05 and measure(block(width: room.width / fit, body)).height * fit > room.height { fit *= 0.97 }
  place(scale(fit * 100%, origin: top + left, reflow: true, block(width: room.width / fit, breakable: false, body)))
})
