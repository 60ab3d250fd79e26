// Text arrives as JSON strings, which Typst never reads as markup.
#let doc = json(bytes(sys.inputs.document))
#let blue = rgb("#0b6396")
#set document(title: doc.title)
#set page(paper: "a4", margin: 16mm)
#set text(size: 10pt, number-type: "lining")
#set par(spacing: 0.7em)

#let bars(items) = {
  let most = calc.max(1, ..items.map(bar => bar.value))
  grid(columns: (auto, 1fr), gutter: 5pt, align: horizon, ..items.map(bar => (
    bar.label,
    [#box(rect(width: 85% * bar.value / most + 1pt, height: 10pt, fill: blue), baseline: 2pt) #strong(str(bar.value))],
  )).flatten())
}

#let body = {
  text(size: 11pt, fill: blue, weight: "bold", doc.title)
  par(text(size: 15pt, weight: "bold", doc.lead))
  if doc.caveat != "" { block(fill: rgb("#fbf0d9"), inset: 6pt, width: 100%, doc.caveat) }
  for section in doc.sections {
    block(above: 1.2em, below: 0.6em, text(size: 11.5pt, fill: blue, weight: "bold", section.heading))
    for line in section.lines { par(line) }
    if section.bars.len() > 0 { bars(section.bars) }
    if section.rows.len() > 0 {
      set text(size: 9pt)
      table(
        columns: (auto,) * (section.header.len() - 1) + (1fr,), inset: (x: 4pt, y: 3.2pt),
        stroke: (x, y) => (bottom: 0.4pt + luma(190)), ..section.header.map(strong), ..section.rows.flatten(),
      )
    }
    if section.footnote != "" { par(text(size: 8.5pt, fill: luma(80), section.footnote)) }
  }
}

// Long names shrink the page's content instead of spilling onto a second page.
#layout(room => {
  let fit = calc.min(1, room.height / measure(block(width: room.width, body)).height)
  place(scale(fit * 100%, origin: top + left, block(width: room.width / fit, breakable: false, body)))
})
