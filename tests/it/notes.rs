//! Notes are for math: what is typed is what is read, and nothing in them is run.

use bricklab::preset::{Document, notes::note_events};

use crate::support::parse;

fn html(notes: &str) -> String {
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, note_events(notes).into_iter());
    page.trim().trim_start_matches("<p>").trim_end_matches("</p>").to_owned()
}

#[test]
fn products_and_prices_read_as_typed() {
    for typed in [
        "E = m*g*h = 2*10*3 = 60 J",
        "(a+b)*c*(d+e), 2**3**2, π*r*r and v²*m*2",
        "2 * 3 * 4, v_x and v_y",
        "It costs $5 and $10",
        "From $5-$10, or $5/$10",
    ] {
        assert_eq!(html(typed), typed);
    }
    assert_eq!(html("½*kx*², *e*² and **2*3*4**"), "½<em>kx</em>², <em>e</em>² and <strong>2*3*4</strong>");
    assert_eq!(html("$5 buys $a*b*c$"), r#"$5 buys <span class="math math-inline">a*b*c</span>"#);
    assert!(html("| m | v |\n|---|---|\n| 1 | 2 |").contains("<td>2</td>"));
}

#[test]
fn only_a_web_link_is_a_link_and_it_shows_its_address() {
    let link = |words| format!(r#"<a href="https://example.org/v">{words}</a>"#);
    assert_eq!(html("[film](https://example.org/v)"), link("film") + " (https://example.org/v)");
    assert_eq!(html("![film](https://example.org/v)"), html("[film](https://example.org/v)"));
    assert_eq!(html("<https://example.org/v>"), link("https://example.org/v"));
    for address in
        ["javascript:alert(1)", "file:///notes.txt", "#gravity", "//example.org", "https://a\u{202e}b"]
    {
        assert_eq!(html(&format!("[film]({address})")), "film");
    }
    for markup in ["<script>alert(1)</script>", "a <img src=x> b"] {
        assert!(html(markup).contains("&lt;") && !html(markup).contains('<'));
    }
}

#[test]
fn tex_in_double_quotes_keeps_its_backslashes() {
    let read = |quotes: &str, written: &str| {
        let preset = parse(&format!("lab = 'sandbox'\nnotes = {quotes}{written}{quotes}"));
        assert_eq!(parse(&Document::from(preset.clone()).to_toml()), preset);
        preset.presentation.notes
    };
    for quotes in ["\"", "\"\"\""] {
        for tex in [
            r"$\theta$, $\frac{1}{2}$, $\beta \nu \rho \epsilon$ and $a \times b \ne \text{c}$",
            r"$\alpha \sqrt{2} \, \xi \upsilon \left\{ x \right\}$ and $$\nu$$",
            r"an angle \theta, for $5 or $10, and $\nu$",
        ] {
            assert_eq!(read(quotes, tex), tex);
        }
        assert_eq!(read(quotes, r"$\\theta$"), r"$\theta$");
        assert_eq!(read(quotes, r"$5\nu is $10\ttime \u00e9"), "$5\nu is $10\ttime é");
        assert_eq!(read(quotes, r"\u0009heta"), "\theta");
    }
}
