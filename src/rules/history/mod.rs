//! Faults in a conversation. One bad stored turn fails every later request, so nearly all of these have a safe fix.

mod deliver;
mod foreign_hosted;
mod repair;
mod retell;

family!(history: History);
