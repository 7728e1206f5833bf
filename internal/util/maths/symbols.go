package maths

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const (
	thinSpace, wideSpace = "\u202f", "\u00a0"

	tight      = ` lspace="0" rspace="0"`
	rigid      = ` stretchy="false"` + tight
	withoutBar = ` linethickness="0"`
)

// Each of these has pairs of a token and the character that stands for it.
const (
	letters = `\alpha α \beta β \gamma γ \delta δ \epsilon ϵ \varepsilon ε \zeta ζ \eta η \theta θ \iota ι \kappa κ
		\lambda λ \mu μ \nu ν \xi ξ \pi π \rho ρ \sigma σ \tau τ \phi ϕ \varphi φ \chi χ \psi ψ \omega ω \ell ℓ`
	upright = `\Gamma Γ \Delta Δ \Theta Θ \Lambda Λ \Pi Π \Sigma Σ \Phi Φ \Psi Ψ \Omega Ω \infty ∞ \emptyset ∅
		\varnothing ∅ \ldots … \dots … \dotsc … \cdots ⋯ \dotsb ⋯ \vdots ⋮ \ddots ⋱ \forall ∀ \exists ∃ \neg ¬ \lnot ¬
		\partial ∂ \angle ∠ \triangle △ \square □ \degree ° \prime ′ \% % \$ $ \# # \_ _ \& & \backslash \ . . / /`
	infixes = `+ + - − * ∗ = = < < > > : : \le ≤ \leq ≤ \leqslant ≤ \ge ≥ \geq ≥ \geqslant ≥ \ne ≠ \neq ≠ \lt < \gt >
		\ll ≪ \gg ≫ \approx ≈ \equiv ≡ \sim ∼ \simeq ≃ \cong ≅ \propto ∝ \in ∈ \notin ∉ \ni ∋ \subset ⊂ \subseteq ⊆
		\supset ⊃ \supseteq ⊇ \cup ∪ \cap ∩ \setminus ∖ \cdot ⋅ \times × \div ÷ \pm ± \mp ∓ \ast ∗ \star ⋆ \circ ∘
		\bullet ∙ \oplus ⊕ \otimes ⊗ \land ∧ \wedge ∧ \lor ∨ \vee ∨ \mid ∣ \nmid ∤ \parallel ∥ \perp ⊥ \colon :
		\to → \rightarrow → \leftarrow ← \gets ← \leftrightarrow ↔ \Rightarrow ⇒ \Leftarrow ⇐ \Leftrightarrow ⇔
		\longrightarrow ⟶ \implies ⟹ \iff ⟺ \mapsto ↦ \uparrow ↑ \downarrow ↓ ≤ ≤ ≥ ≥ ≠ ≠ × × − − · ⋅`
	openings = `( ( [ [ \{ { \lbrace { \lfloor ⌊ \lceil ⌈ \langle ⟨ \lvert | \lVert ‖`
	closings = `) ) ] ] \} } \rbrace } \rfloor ⌋ \rceil ⌉ \rangle ⟩ \rvert | \rVert ‖ | | \vert | \| ‖ \Vert ‖ ! !`
	large    = `\sum ∑ \prod ∏ \bigcup ⋃ \bigcap ⋂ \bigoplus ⨁`

	functions        = `log ln lg exp sin cos tan arcsin arccos arctan gcd lcm deg det dim`
	stackedFunctions = `min max lim sup inf`
)

// ignored has the commands that only adjust size or style.
var ignored = strings.Fields(`\displaystyle \textstyle \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \! \nonumber`)

var symbols = sync.OnceValue(func() map[string]node {
	all := map[string]node{
		",": {tag: "mo", text: ",", role: separator}, ";": {tag: "mo", text: ";", role: separator},
		`\int`: {tag: "mo", text: "∫", role: function},
	}
	add := func(pairs string, like node) {
		for pair := range slices.Chunk(strings.Fields(pairs), 2) {
			like.text = pair[1]
			all[pair[0]] = like
		}
	}
	add(letters, node{tag: "mi"})
	add(upright, node{tag: "mi", attributes: ` mathvariant="normal"`})
	add(infixes, node{tag: "mo", role: infix})
	add(openings, bracket("", opening))
	add(closings, bracket("", ordinary))
	add(large, node{tag: "mo", role: stacked})
	add(`\mod mod \bmod mod`, node{tag: "mo", role: infix, attributes: ` lspace="0.28em" rspace="0.28em"`})
	for _, name := range strings.Fields(functions) {
		all[`\`+name] = functionNamed(name)
	}
	for _, name := range strings.Fields(stackedFunctions) {
		limit := functionNamed(name)
		limit.role = stacked
		limit.attributes += ` movablelimits="true"`
		all[`\`+name] = limit
	}
	for token, space := range map[string]string{
		`\,`: thinSpace, `\:`: thinSpace, `\;`: wideSpace, `\ `: wideSpace, "~": wideSpace, "\\\n": wideSpace,
		`\enspace`: strings.Repeat(wideSpace, 2), `\thinspace`: thinSpace,
		`\quad`: strings.Repeat(wideSpace, 4), `\qquad`: strings.Repeat(wideSpace, 8),
	} {
		all[token] = node{tag: "mtext", text: space}
	}
	return all
})

// symbolOf returns what a character, or a command with no arguments, stands for.
func symbolOf(token string) (symbol node, known bool) {
	symbol, known = symbols()[token]
	first, _ := utf8.DecodeRuneInString(token)
	switch {
	case known:
		return symbol, true
	case token == "" || first == '\\':
		return node{}, false
	case unicode.IsLetter(first):
		return node{tag: "mi", text: token}, true
	}
	return node{tag: "mtext", text: token}, true
}

// bracket keeps its size, whatever stands beside it.
func bracket(text string, r role) node {
	return node{tag: "mo", attributes: rigid, text: text, role: r}
}

func functionNamed(name string) node {
	return node{tag: "mo", attributes: ` lspace="0.1em" rspace="0.17em"`, text: name, role: function}
}
