export default {
  whisper: "<{name}, para você>",
  invitation: "{name} desafia você para {game}.",
  missed: "Enquanto você estava fora, {game} em {room} acabou ({names}): {outcome}",
  your_turn: "sua vez",
  their_turn: "vez do outro lado",
  waiting: "aguardando",
  over: "encerrada",
  playing: "em jogo",
  time_left: "{standing}, faltam {time}",
};
