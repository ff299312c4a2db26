/// A place in the list of changes, in which losses and gains alternate.
pub type Token = usize;

pub fn is_loss(token: Token) -> bool {
    token.is_multiple_of(2)
}
