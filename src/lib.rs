mod board;
mod edit;
mod format;
mod play;
mod rules;
mod text;
