//! Monte Carlo tree search, for any number of players, with chance and several moves to a turn.
//!
//! Playouts are short, and end in an evaluation. Beside their mean, each node keeps the minimax
//! value of the evaluations below it, and whether that value is proved. Only arithmetic that IEEE
//! 754 fixes is used, and so no logarithm, which lets a seed give the same moves on every platform.

use super::evaluation::{Evaluation, Rewards, UNDECIDED, reward};
use super::playout::{Edge, Playout};
use crate::engine::dice::Faces;
use crate::engine::{Dice, Move, Position, Rules};
use crate::error::PlayError;
use crate::program::MAX_PLAYERS;

/// Exploration is this much, and so much more for each unit of the playouts' standard deviation:
/// where they end in wins and losses, a few of them say little.
const EXPLORATION: f32 = 0.05;
const EXPLORATION_BY_SPREAD: f32 = 1.0;
/// The weight of a node's minimax value, against the mean of its playouts.
const MINIMAX_WEIGHT: f32 = 0.5;
/// After so many random steps a playout ends when the searcher's turn comes round, so that each
/// player has had as many turns in all playouts.
const PLAYOUT_STEPS: usize = 8;
const MAX_PLAYOUT_STEPS: usize = 32;
/// A node's moves are all tried once it has had a visit for every so many of them. That bounds
/// the cost of a playout, however many moves there are.
const MOVES_FOR_A_VISIT: usize = 32;
const MAX_DEPTH: usize = 100;
/// What each step takes from a win and adds to a loss, so that a won game is brought to its end.
const DELAY: f32 = 0.8 * UNDECIDED / MAX_DEPTH as f32;
/// About 40 MB. Past this the tree stops growing.
const MAX_NODES: usize = 400_000;

struct Node {
    edge: Edge,
    visits: u32,
    /// The sum of the playouts' rewards to the player who chose the edge.
    total: f64,
    /// The minimax value, or the node's own evaluation if chance or nothing lies below it.
    value: Rewards,
    is_proved: bool,
    /// Its children are those that chance has given so far.
    is_chance: bool,
    children: Vec<Node>,
}

struct Search<'a> {
    rules: &'a Rules,
    evaluation: &'a Evaluation<'a>,
    searcher: usize,
    leads_at_root: [i32; MAX_PLAYERS],
    nodes: usize,
    exploration: f32,
    dice: &'a mut Dice,
}

/// Chooses among `moves`, which are those of `position`, and of which there must be one.
pub fn search(
    evaluation: &Evaluation,
    position: &Position,
    moves: &[Move],
    effort: u32,
    dice: &mut Dice,
    has_time: &dyn Fn() -> bool,
) -> Result<Move, PlayError> {
    let (rules, searcher) = (evaluation.rules, position.to_move());
    if moves.len() == 1 || rules.are_drawn_by_lot(moves) {
        return Ok(moves[dice.below(moves.len() as u32) as usize]);
    }
    let mut search = Search {
        rules,
        evaluation,
        searcher,
        leads_at_root: evaluation.leads(position, searcher),
        nodes: 0,
        exploration: EXPLORATION,
        dice,
    };
    let game = Playout::new(rules, position.clone())?;
    let mut root = search.node(Edge::Move(moves[0]), &game, 0);
    search.expand(&mut root, &game, moves, 0)?;
    let (mut sum, mut squares) = (0.0, 0.0);
    for _ in 0..effort {
        if rules.deadline.has_passed() {
            let cause = "these rules take too long to play here";
            return Err(PlayError::Runaway(cause.to_owned()));
        }
        if root.is_proved || !has_time() {
            break;
        }
        let reward = f64::from(search.descend(&mut root, &mut game.clone(), 0)?[searcher]);
        root.visits += 1;
        (sum, squares) = (sum + reward, squares + reward * reward);
        let count = f64::from(root.visits);
        let spread = ((squares - sum * sum / count) / count).max(0.0).sqrt();
        search.exploration = EXPLORATION + EXPLORATION_BY_SPREAD * spread as f32;
    }
    let best = root.best_child(|child| child.assured_worth(searcher, search.exploration));
    match root.children[best].edge {
        Edge::Move(played) => Ok(played),
        Edge::Throw(_) => unreachable!("the root's children are its moves"),
    }
}

impl Node {
    fn mean(&self, player: usize) -> f32 {
        ((self.total + f64::from(self.value[player])) / f64::from(self.visits + 1)) as f32
    }

    /// Its worth, raised or lowered by `margin` as far as its visits leave it in doubt.
    fn worth(&self, player: usize, margin: f32) -> f32 {
        if self.is_proved {
            return self.value[player];
        }
        let blend =
            MINIMAX_WEIGHT * self.value[player] + (1.0 - MINIMAX_WEIGHT) * self.mean(player);
        (blend + margin / ((self.visits + 1) as f32).sqrt()).max(UNDECIDED)
    }

    /// Of moves that are proved to be as good as each other, the one whose playouts went best
    /// leaves an opponent most room for a mistake.
    fn assured_worth(&self, player: usize, exploration: f32) -> f32 {
        if self.is_proved {
            self.value[player] + self.mean(player) * DELAY / 2.0
        } else {
            self.worth(player, -2.0 * exploration).min(1.0 - UNDECIDED)
        }
    }

    fn best_child(&self, score: impl Fn(&Self) -> f32) -> usize {
        let mut best = (0, f32::MIN);
        for (index, child) in self.children.iter().enumerate() {
            let score = score(child);
            if score > best.1 {
                best = (index, score);
            }
        }
        best.0
    }

    /// Takes the value of the child that is best for the player who chooses.
    fn back_up(&mut self, chooser: usize) {
        let best = &self.children[self.best_child(|child| child.value[chooser])];
        let is_won = best.is_proved && best.value[chooser] > 1.0 - UNDECIDED;
        self.value = best.value;
        self.is_proved = is_won || self.children.iter().all(|child| child.is_proved);
    }
}

impl Search<'_> {
    fn node(&mut self, edge: Edge, game: &Playout, depth: usize) -> Node {
        self.nodes += 1;
        let mut value = self.rewards(game);
        if game.outcome.is_some() {
            value = value.map(|reward| reward + (1.0 - 2.0 * reward) * DELAY * depth as f32);
        }
        Node {
            edge,
            visits: 0,
            total: 0.0,
            value,
            is_proved: game.outcome.is_some(),
            is_chance: self.is_left_to_chance(game),
            children: Vec::new(),
        }
    }

    fn is_left_to_chance(&self, game: &Playout) -> bool {
        if game.throw_is_due() {
            return !self.rules.dice.is_empty();
        }
        !self.rules.by_lot.is_empty() && self.rules.are_drawn_by_lot(&game.moves.to_vec())
    }

    fn rewards(&self, game: &Playout) -> Rewards {
        if let Some(outcome) = &game.outcome {
            return self.evaluation.of_outcome(outcome);
        }
        let leads = self.evaluation.leads(&game.position, self.searcher);
        let mut rewards = Rewards::default();
        for player in 0..self.rules.players() {
            rewards[player] = reward(leads[player], self.leads_at_root[player]);
        }
        rewards
    }

    /// Gives a node a child for each move, or for the pass that is left to a player with none.
    fn expand(
        &mut self,
        node: &mut Node,
        game: &Playout,
        moves: &[Move],
        depth: usize,
    ) -> Result<(), PlayError> {
        let mut edges: Vec<_> = moves.iter().copied().map(Edge::Move).collect();
        if edges.is_empty() {
            edges.push(Edge::Throw(Faces::default()));
        }
        // Ties go to the first child, which must not favour one part of the board.
        for last in 1..edges.len() {
            edges.swap(last, self.dice.below(last as u32 + 1) as usize);
        }
        node.children.reserve_exact(edges.len());
        for edge in edges {
            let mut next = game.clone();
            next.follow(edge)?;
            node.children.push(self.node(edge, &next, depth + 1));
        }
        node.back_up(game.position.to_move());
        Ok(())
    }

    /// Makes one playout through a node. `game` stands at that node, and is played on.
    fn descend(
        &mut self,
        node: &mut Node,
        game: &mut Playout,
        depth: usize,
    ) -> Result<Rewards, PlayError> {
        let chooser = game.position.to_move();
        let may_grow = depth < MAX_DEPTH && self.nodes < MAX_NODES;
        if node.is_proved {
            return Ok(node.value);
        }
        let index = if node.is_chance {
            let edge = game.random_edge(self.rules, self.dice);
            game.follow(edge)?;
            match node.children.iter().position(|child| child.edge == edge) {
                Some(index) => index,
                None => {
                    if may_grow {
                        node.children.push(self.node(edge, game, depth + 1));
                    }
                    return self.play_out(game);
                }
            }
        } else if node.children.is_empty() {
            if may_grow && (node.visits as usize + 1) * MOVES_FOR_A_VISIT >= game.moves.len() {
                self.expand(node, game, &game.moves.to_vec(), depth)?;
            }
            if node.is_proved {
                return Ok(node.value);
            }
            return self.play_out(game);
        } else {
            let margin = self.exploration * ((node.visits + 2).ilog2() as f32).sqrt();
            let index = node.best_child(|child| child.worth(chooser, margin));
            game.follow(node.children[index].edge)?;
            index
        };
        let child = &mut node.children[index];
        let rewards = self.descend(child, game, depth + 1)?;
        child.visits += 1;
        child.total += f64::from(rewards[chooser]);
        if !node.is_chance {
            node.back_up(chooser);
        }
        Ok(rewards)
    }

    fn play_out(&mut self, game: &mut Playout) -> Result<Rewards, PlayError> {
        let mut last_mover = game.position.to_move();
        for step in 0..MAX_PLAYOUT_STEPS {
            let mover = game.position.to_move();
            let has_come_round = mover == self.searcher && last_mover != mover;
            if game.outcome.is_some() || step >= PLAYOUT_STEPS && has_come_round {
                break;
            }
            last_mover = mover;
            game.follow(game.random_edge(self.rules, self.dice))?;
        }
        Ok(self.rewards(game))
    }
}
