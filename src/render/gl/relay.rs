//! Hands a fragment shader its uniforms through the vertex shader, as `flat` inputs.
//!
//! llvmpipe fetches a uniform anew for every pixel of a vector, which takes nine times as long as reading an input.
//! That is over half the cost of a simple shader.

/// What a relayed uniform's name begins with.
pub const PREFIX: &str = "given_";

/// The two sources, rewritten. A declaration of uniforms must be a line of its own.
pub fn relayed(vertex: &str, fragment: &str) -> [String; 2] {
    let relayed: Vec<&str> = fragment.lines().filter(|line| line.starts_with("uniform ")).collect();
    let (mut declarations, mut copies) = (String::new(), String::new());
    for line in &relayed {
        let mut words = line.split([' ', ',', ';']).filter(|word| !word.is_empty()).skip(1);
        let kind = words.next().unwrap_or_default();
        for name in words {
            declarations += &format!("uniform {kind} {PREFIX}{name};\nflat out {kind} {name};\n");
            copies += &format!("{name} = {PREFIX}{name};\n");
        }
    }
    let own: Vec<&str> = vertex.lines().filter(|line| !relayed.contains(line)).collect();
    let vertex =
        declarations + &own.join("\n").replace("void main() {", &format!("void main() {{\n{copies}"));
    [vertex, fragment.replace("\nuniform ", "\nflat in ")]
}
