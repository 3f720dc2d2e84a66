//! The words that games use, in lower case. One that ends in `*` is a stem, for words that are not plain ASCII.

macro_rules! vocabulary {
    ($($(#[$doc:meta])* $sense:ident: $words:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Sense { $($(#[$doc])* $sense,)* }

        pub const VOCABULARY: &[(Sense, &str)] = &[$((Sense::$sense, $words),)*];
    };
}

vocabulary! {
    // What a tile is.
    Wall: "wall brick barrier boundary border fence hedge platform plat obstacle mur muro muur pared parede wand mauer \
        sciana ściana stena zed fal duvar vegg vagg seina dinding tembok tuong plataforma plateforme platforma piattaforma \
        tijolo ladrillo brique obstaculo ostacolo стен* кирпич* платформ* препятств* 墙* 牆* 壁* 벽*",
    /// Solid, unless more is said.
    Block: "block blk bloc bloco bloque blocco blok rock stone boulder steel metal pipe tube tubo pedra piedra roca pierre \
        stein pillar блок* камен* 砖*",
    /// Solid in a platformer, and walked over in a game seen from above.
    Ground: "ground grass dirt earth soil sand snow mud terrain land floor sol suelo piso chao chão boden terra tierra \
        grama pasto herbe gras trawa podloga земл* трав* пол 地板* 地面* 草* 床* 바닥*",
    Empty: "empty air blank space void nothing none path passage corridor road free open background bg sky vide vacio vazio \
        vuoto leer pusty chemin couloir camino caminho pasillo weg hall hallway пуст* проход* 空* 路* 通路*",
    Decoration: "decoration decor deco scenery cloud bush flower torch sign lamp candle checkpoint nube nuvem nuage облак*",
    Tree: "tree arbre arbol arvore baum drzewo дерев* 树*",
    Player: "player hero protagonist avatar mario pacman knight ninja dude guy worker keeper pusher jugador jogador joueur \
        spieler giocatore gracz hrac speler oyuncu pemain personaje personagem personnage perso heroi heroe heros \
        игрок* геро* персонаж* 玩家* 主角* 人物* プレイヤー* 플레이어*",
    /// Words for the player that name other things as often.
    Figure: "character man person actor ball robot me cat",
    Start: "start starting begin entrance entry initial inicio inicial entrada depart départ entree entrée debut anfang \
        eingang startowa старт* начал* вход* 起点* 入口* スタート* 시작*",
    Spawn: "spawn spawner spawnpoint respawn",
    Goal: "goal exit finish flag flagpole end ending destination trophy princess stairs escape sortie arrivee arrivée fin \
        salida meta saida saída chegada objetivo ziel ausgang uscita traguardo wyjscie cil cikis uitgang doel bandera \
        bandeira drapeau выход* финиш* цель 终点* 出口* ゴール* 도착* 출구*",
    Door: "door gate lock locked porte puerta porta tur tür tuer drzwi dvere deur kapi двер* 门* 扉* ドア*",
    Portal: "portal teleport teleporter warp wormhole portail портал* телепорт* 传送*",
    Key: "key cle clé clef llave chave chiave schlussel schluessel klucz klic sleutel anahtar ключ* 钥匙* 鍵* 열쇠*",
    Item: "coin gem diamond gold treasure star collectible collectable pickup item fruit cherry apple banana kiwi food pellet \
        dot pill cheese crystal jewel ring money candy cookie chest loot orb carrot moeda moneda piece pièce muenze munze \
        moneta tesoro tresor schatz estrella etoile diamante gema objet comida монет* сокровищ* алмаз* 金币* 宝* コイン* 코인*",
    /// Picked up, but never needed to win.
    Bonus: "bonus powerup power boost health heart life potion heal ammo weapon sword shield mushroom cogumelo vida",
    Hazard: "lava spike hazard trap fire acid poison deadly lethal killer saw thorn spear mine hole pit vortex abyss danger \
        cactus magma pincho espinho pique piege piège trampa armadilha fuego fogo feu stachel kolce лава лавы шип* ловушк* \
        陷阱* 岩浆* トゲ*",
    Water: "water sea river lake agua água eau wasser woda вод* 水*",
    Enemy: "enemy enemies monster mob ghost zombie goomba koopa slime bat bot orc goblin skeleton spider snake boss guard foe \
        baddie bad evil alien blob grub fly dragon patrol dangerous villain creep turret cannon enemigo inimigo ennemi monstre \
        monstruo monstro fantasma fantome gegner feind nemico wrog gardien враг* монстр* 敌* 怪* 敵* 몬스터*",
    Crate: "box crate barrel caisse boite caja caixa cassa kiste skrzynia krabice bedna doos ящик* коробк* 箱* 상자*",
    Target: "target slot anchor storage dock spot depot cible alvo destino objectif cel 目标* 目的*",
    Ladder: "ladder vine rope climb climbable echelle échelle escalera escada leiter drabina лестниц* 梯*",
    OneWay: "oneway semisolid jumpthrough passthrough",
    /// It changes how the player gets about, in a way that its name does not settle.
    Device: "spring trampoline bouncer bouncy booster jumppad lever button conveyor elevator lift breakable destructible \
        crumbling fragile disappearing fake secret mola resorte ressort levier пружин*",
    Ice: "ice slippery glace hielo gelo eis лед лёд 冰*",
    Moving: "moving movable mobile dripping falling horizontal vertical movil movel",
    Solid: "solid static collidable impassable blocked blocking blocker unwalkable solido solide",
    Walkable: "walkable passable traversable walk can valid legal allowed possible accessible free puede pode peut",
    Pushing: "sokoban push pushable pousser empujar empurrar",

    // What the code does.
    Win: "win won winner winning victory congratulations congrats complete completed cleared success finished solved bravo \
        gagne gagné victoire ganaste ganar gano ganado victoria venceu vitoria vitória ganhou parabens gewonnen sieg vinto \
        wygrana wygrales brawo побед* выигр* 胜利* 通关* クリア* 승리*",
    Next: "next advance siguiente proximo proxima suivant",
    Level: "level lvl stage nivel niveau fase livello poziom уров*",
    Lose: "lose lost die died dies dead death dying kill killed gameover hurt damage defeat perdu mort muerte morir morte \
        morreu perdeu perdiste verloren проигр* смерт*",
    Over: "over",
    Score: "score point collect collected puntos pontos punkte очк*",
    Remaining: "remaining remain all every some any total count length len size required needed restant restantes",
    Collide: "collide collides collided colliding collision colliderect spritecollide overlap overlaps intersect intersects \
        touch touches touched touching hit contact colision colisao kollision",
    Move: "move movement moved step walk walking run running mover movimiento movimento deplacer deplacement bouger bewegen ruch",
    Grounded: "grounded onground ground landed standing airborne jumping",
    Add: "add append push insert emplace",
    Draw: "draw render blit paint print display show fill dibujar desenhar dessiner afficher zeichnen",
    /// Something else that the player can do to get through.
    Tool: "bomb dig digging explode explosion dynamite pickaxe hammer drill",
    Wrap: "wrap wraparound tunnel",

    // What a value is compared with.
    Cell: "tile tiles cell char ch chr character symbol sym letter col column block square field element elem cel case casilla \
        celda celula célula caractere caracter lettre letra zeichen feld znak sprite terrain",
    Tile: "tile tiles tuile kachel тайл*",
    Map: "map maze grid level lvl board world layout matrix row line tilemap labyrinth labyrinthe laberinto labirinto labirynt \
        mapa carte grille niveau nivel tablero tabuleiro plateau matriz plan room dungeon stage scene fila linha ligne karte",
    Keyboard: "key keys keycode keyboard input event evt command cmd choice option answer getch pressed tecla touche taste \
        direction dir argv arg mode state menu",

    // Numbers.
    Gravity: "gravity grav grv gravedad gravidade gravite gravité gravita schwerkraft grawitacja gravitation гравитац*",
    Jump: "jump jumping jumped jmp jsp salto saltar pulo pular saut sauter sprung skok прыж*",
    Speed: "speed spd velocity vel velo v vx vy dx dy vsp hsp vspeed hspeed momentum change delta velocidad velocidade vitesse \
        geschwindigkeit predkosc скорост*",
    Force: "force power strength impulse impulso fuerza forca height amount",
    Direction: "direction dir",
    Most: "max maximum terminal limit cap top",
    Acceleration: "acceleration accel acc aceleracion aceleracao",
    Friction: "friction drag damping deceleration decel friccion",
    X: "x vx dx hsp hspeed horizontal horizontally col column",
    Y: "y vy dy vsp vspeed vertical vertically row",
    Up: "up space spacebar haut arriba cima",
    Down: "down fall falling",
    Side: "left right gauche droite izquierda derecha esquerda direita links rechts",
    Edge: "top bottom left right",
    Size: "size side dim dimension dimention length taille tamano tamanho groesse rozmiar",
    Width: "width w wide largeur ancho largura breite",
    Height: "height h hauteur alto altura hoehe",
    Columns: "columns cols colonnes columnas colunas spalten",
    Position: "position pos location loc coord coords posicion posicao topleft center",
    Rect: "rect rectangle hitbox bounds surface",
    Time: "time dt delta elapsed step timer duration frame tick ms cooldown delay buffer count counter deltatime",
    Double: "double air extra multi doble duplo",
    Dash: "dash sprint jetpack grapple grappling glide walljump wallslide swim",
    Cut: "cut cutoff min short release low",
    Screen: "screen window canvas display world win",
    /// Things that move or have a size, and are no part of the level.
    Other: "bullet projectile fireball laser missile shot particle camera cam scroll shift animation anim cloud font text \
        menu button ui hud sound audio music rotation rotate angle arrow npc editor offset wobble",

    // Pictures.
    Colour: "color colour fill rgb couleur cor farbe kolor",
    Image: "image sprites img sprite texture tex surf pic picture bitmap imagen imagem bild",
    Sheet: "sheet spritesheet tileset tilesheet atlas tiles sprites strip",
    /// Its last word is a size, a place or the like, so it names a number and no tile.
    Measure: "",
    /// It means nothing, but may be half of a compound.
    Filler: "is on has new my the get set list group obj data num game main type id",
}
