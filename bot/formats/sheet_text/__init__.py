"""Sheet text: one parser behind creating, editing and importing. `text` is the way in.

Its stages, in order:

1. `markup` strips Markdown, forum tags and ruled boxes.
2. `legends` drops a printed ladder, and `printed_tracks` reads a track's boxes. `loose_cells` and
   `grid_cells` find tables, and `grids`, `item_tables` and `rosters` make lines of them.
3. `layout` leaves one line for each heading or run of entries, and the game's dialect respells any
   that lean on another.
4. `blocks` parts one character from the next, with `listings` for the short forms.
5. `private_notes` takes out the Secret and GM notes, and `outline` follows the title
   and the headings.
6. `phrases` cuts a line into entries, and `regrouping` mends the cuts that punctuation got wrong.
7. `reader` hands each entry to `labelled`, `unlabelled`, `counters` or `removals`. They ask
   `ambiguity` and `run_ons` about any that could be two things.
8. `draft` puts it on the sheet, or lists it as unread. `meanings` lists what else it could be.

`punctuation`, `prose`, `traits`, `claims`, `facts`, `scales`, `arms`, `wielding`, `items` and
`vocabulary` are the grammar that the stages share.
`writing` goes the other way, from a sheet to text.
"""
