//! The manual: the pages of `docs/`, whose pictures are in the repository.

/// The first definition of a link counts, so these go before a page's own, which lead to files.
macro_rules! page {
    ($name:ident, $file:literal) => {
        #[doc = concat!(
                    "[architecture]: ../architecture/index.html\n",
                    "[endless]: ../endless/index.html\n",
                    "[formats]: ../formats/index.html\n",
                    "[formats#options-as-text]: ../formats/index.html#options-as-text\n",
                    "[formats#the-analyse-program]: ../formats/index.html#the-analyse-program\n",
                    "[graphs]: ../graphs/index.html\n",
                    "[no-guess]: ../no_guess/index.html\n",
                    "[no-guess#difficulty]: ../no_guess/index.html#difficulty\n",
                    "[performance]: ../performance/index.html\n",
                    "[programs]: ../programs/index.html\n",
                    "[recipes]: ../recipes/index.html\n",
                    "[replays]: ../replays/index.html\n",
                    "[rules]: ../rules/index.html\n",
                    "[rules#edits]: ../rules/index.html#edits\n",
                    "[rules#fair-guesses]: ../rules/index.html#fair-guesses\n",
                    "[rules#placement]: ../rules/index.html#placement\n",
                    "[rules#the-console-game]: ../rules/index.html#the-console-game\n",
                    "[solver]: ../solver/index.html\n",
                    "[solver#forced-guesses]: ../solver/index.html#forced-guesses\n",
                    "[solver#measured]: ../solver/index.html#measured\n",
                    "[storage]: ../storage/index.html\n",
                    "\n",
                    include_str!(concat!("../docs/", $file))
                )]
        pub mod $name {}
    };
}

page!(architecture, "architecture.md");
page!(endless, "endless.md");
page!(formats, "formats.md");
page!(from_scratch, "from-scratch.md");
#[cfg(feature = "graph")]
page!(graphs, "graphs.md");
page!(no_guess, "no-guess.md");
page!(performance, "performance.md");
page!(programs, "programs.md");
#[cfg(feature = "replay")]
page!(replays, "replays.md");
page!(recipes, "recipes.md");
page!(rules, "rules.md");
page!(solver, "solver.md");
page!(stability, "stability.md");
page!(storage, "storage.md");
