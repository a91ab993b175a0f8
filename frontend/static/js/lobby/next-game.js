/** Next game, on a room's page: offered once the player has moved here and another game waits. */

import { find } from "../lib/dom.js";
import { session } from "../rooms/main.js";
import { socket, waitingElsewhere } from "./main.js";

const link = find("#next-game");

function draw() {
  const { game, room } = session.snapshot;
  const isFree = game && session.mySeats.length > 0 && (game.ending || !session.plays(game.turn));
  // Nobody should be invited to walk away from a running clock.
  const isLive = room.time_control && !room.days_a_move && !game?.ending;
  link.hidden = !isFree || Boolean(isLive) || waitingElsewhere() === 0;
}

session.listen(draw);
socket.listen(draw);
draw();
