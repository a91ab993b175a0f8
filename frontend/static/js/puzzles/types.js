/**
 * The shapes that the server sends. `Teams` is a puzzle file without its title.
 *
 * @typedef {{lanes?: string[], thirds?: string[]}} Area
 * @typedef {{passer?: string, receiver?: string, from?: Area, to?: Area, ball?: "ground" | "high"}} When
 * @typedef {{move?: string, shift?: string, squares?: number, press?: string, cut?: number}} Then
 * @typedef {{when: When, then: Then, once?: boolean}} Reaction
 * @typedef {{name: string, square: string, reactions?: Reaction[]}} Defender
 *
 * @typedef {object} Attacker
 * @property {string} name
 * @property {string | Area} start
 * @property {Record<string, number>} [passes]
 * @property {Record<string, number>} [runs]
 * @property {string[]} [badges]
 * @property {number} [shot_range]
 *
 * @typedef {object} Teams
 * @property {Attacker[]} attackers
 * @property {Defender[]} [defenders]
 * @property {{square: string, covers?: string[]}} goalkeeper
 *
 * @typedef {{name: string, from: string, to: string, cut: string | null, cutBy: string | null}} Ray
 *
 * @typedef {object} Scene one position, ready to draw
 * @property {Record<string, string>} attackers squares by name; the bench is left out
 * @property {Record<string, string>} defenders
 * @property {Record<string, number[]>} used
 * @property {string | null} holder
 * @property {string} ball a square or a target
 * @property {boolean} high
 * @property {number | null} offside
 * @property {Ray[]} rays
 *
 * @typedef {{code: string, text: string, square: string | null}} Cause of a rejection or a loss
 * @typedef {{name: string, index: number, to: string, text: string}} Fired
 *
 * @typedef {object} Frame one accepted action
 * @property {string} kind pass, high, step, run or shoot
 * @property {string} actor
 * @property {string} text
 * @property {Fired[]} reactions
 * @property {Cause | null} loss
 * @property {Scene} scene the position after it
 *
 * @typedef {{start: Scene, frames: Frame[]}} Film
 *
 * @typedef {object} Option a legal action
 * @property {string} action as the server reads it
 * @property {string} kind
 * @property {string} actor
 * @property {string} square the square or target to choose for it
 * @property {string} text
 *
 * @typedef {object} Hint
 * @property {number} id
 * @property {boolean} pending
 * @property {string} text
 * @property {string | null} square
 * @property {string | null} name whose card to show
 * @property {boolean} placing whether it is about the placement
 * @property {boolean} isLast whether every step to the goal has been told
 *
 * @typedef {{moves: number, hinted: boolean}} Best
 * @typedef {{name: string, index: number, move: number}} Blame the reaction that lost the attempt
 *
 * @typedef {object} Daily the player's result for the day that this puzzle counts for
 * @property {number} streak
 * @property {string} share
 * @property {string} comparison with everyone's and with friends', after a goal
 * @property {string} nextAt when the next daily comes
 * @property {string} url of the day's results
 *
 * @typedef {object} State an attempt as it stands
 * @property {number} revision
 * @property {Film} film
 * @property {"playing" | "goal" | "lost"} status
 * @property {Blame | null} blame
 * @property {Option[]} options
 * @property {Record<string, number[]>} armed each defender's reactions that a legal pass would set off
 * @property {Record<string, string[]>} places where each attacker may be put, before the first action
 * @property {Cause | null} unready why play cannot start with this placement
 * @property {boolean} stepped
 * @property {boolean} stuck
 * @property {boolean} hinted whether a goal from now on would count as hinted
 * @property {boolean} goalWasHinted
 * @property {boolean} outdated whether the puzzle has been edited since this attempt began
 * @property {Best | null} best
 * @property {Hint | null} hint
 * @property {Daily | null} daily
 *
 * @typedef {object} Marks
 * @property {string} [chosen]
 * @property {Record<string, string>} [lit] kinds by square
 * @property {string | null} [flagged]
 * @property {string | null} [hinted]
 * @property {import("./reaction-plans.js").Plan[]} [plans] the chosen defender's reactions
 * @property {string[]} [route] the ball's way to a goal
 */

export {};
